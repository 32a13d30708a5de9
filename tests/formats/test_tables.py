import datetime
from itertools import islice
from pathlib import Path

import openpyxl
import pytest

from zici.errors import DataError
from zici.formats import read
from zici.formats.table.rows import tables
from zici.io.source import Source

EXPECTED = [("去北京", "ride", "city=北京"), ("hi, you", "greet"), ("你好", "greet")]
BODY = '去[北京](city),ride\n"hi, you",greet\n你好,greet\n'


@pytest.mark.parametrize(
    "content",
    [
        "text,intent\n" + BODY,
        BODY,
        "用户输入,意图（必填）\n" + BODY,
        " Text , LABEL \n" + BODY,
        "三月标注,\n\n,\nwhatever,label\n" + BODY,
        "标注结果\ntext,intent\n" + BODY + "text,intent\n合计,3\n\n",
        "\ufeff" + ("text,intent\n" + BODY).replace("\n", "\r\n"),
        "sep=;\nintent;text;\nride;去[北京](city);\ngreet;hi, you;\n greet ; 你好 ;\n",
        "ride\t去[北京](city)\ngreet\thi, you\ngreet\t你好",
        "1|去[北京](city)|ride\n2|hi, you|greet\n3|你好|greet\n",
        'text,label_class,label\n去[北京](city),ride,0\n"hi, you",greet,1\n你好,greet,1\n',
    ],
)
@pytest.mark.parametrize("name", ["a.CSV", "a.tsv"])
def test_a_table_as_people_save_it(save, rows, name, content):
    assert rows(read(save(name, content))) == EXPECTED


def test_excel_csv_keeps_labels_as_strings_and_counts_lines(save, rows):
    content = '\ufefftext,label\r\n北美,NA\r\n"没问题,\r\n看看",None\r\n人工,01\r\n余额,1\r\n'
    data = read(save("a.csv", content))
    assert rows(data) == [
        ("北美", "NA"),
        ("没问题,\r\n看看", "None"),
        ("人工", "01"),
        ("余额", "1"),
    ]
    assert [u.source for u in data] == ["a.csv:2", "a.csv:3", "a.csv:5", "a.csv:6"]


def test_another_encoding_must_be_named(save):
    content = "text,label\n味道不错,好评\n太慢了,差评\n"
    with pytest.raises(DataError, match=r"^a\.csv:2: .*--encoding"):
        read(save("a.csv", content.encode("gbk")))
    for encoding in "gbk", "utf-16":
        assert read(save("a.csv", content.encode(encoding)), encoding=encoding).intents == [
            "好评",
            "差评",
        ]


@pytest.mark.parametrize("first", ['"龙"抬头', '"龙抬头'])
def test_a_tsv_text_may_start_with_a_quote(save, rows, first):
    data = read(save("a.txt", f'{first}\t0\n下雨\t1\n十二寸"\t1\n'))
    assert rows(data) == [(first, "0"), ("下雨", "1"), ('十二寸"', "1")]


def test_an_example_that_is_a_header_word_stays(save):
    assert len(read(save("a.csv", "怎么退货,问题\n能便宜吗,问题\n你好,问候\n"))) == 3


def test_columns_by_name_or_number(save, rows):
    file = save("a.csv", "甲,乙,丙\n你好,x,greet\n再见,y,bye\n")
    assert rows(read(file, text_column="甲", label_column="3")) == [
        ("你好", "greet"),
        ("再见", "bye"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\n你好,a\nhi, you,a\n", "3: the row has 3 cells"),
        ('text,label\n"你好,a\n再见,b\n', "2: a quote is unclosed"),
        ("甲,乙,丙\n你好,x,greet\n", "1: .*--text-column"),
        ("id,label\n1,a\n2,a\n", "1: .*--text-column"),
        ("id,text\n1,你好\n2,再见\n", "1: .*--label-column"),
        ("text,标签,label\n你好,a,b\n", "1: several columns"),
        ("aa,bb\n你好,x\n您好,x\n再见,y\n拜拜,y\n", "1: the first row may be a header"),
        ("你好，问候\n再见，告别\n", "1: .*ASCII comma"),
    ],
)
def test_a_doubt_is_an_error(save, content, message):
    with pytest.raises(DataError, match=rf"^a\.csv:{message}"):
        read(save("a.csv", content))


def test_incomplete_rows_are_counted(save):
    data = read(save("a.csv", "text,label\n你好,a\n没标,\n也没标\n,a\n"))
    assert data.notes == [
        "a.csv:3: left out a row with no label (2 in all)",
        "a.csv:5: left out a row with no text",
    ]


def test_a_split_column_partitions(save, rows):
    file = save("a.csv", "text,label,split\n你好,a,train\n再见,b,Test\n")
    assert rows(read(file)) == [("你好", "a")]
    assert rows(read(file, partition="test")) == [("再见", "b")]


def test_rows_stream_without_labels(save):
    file = Source(Path(save("a.csv", b"id,query\n" + b"1,a\n" * 200_000 + b"2,\xff\n")), "a.csv")
    rows = iter(next(tables(file, None, None, None, labelled=False)))
    assert list(islice(rows, 2)) == [(2, ["1", "a"]), (3, ["1", "a"])]
    assert file.progress(100_000) == pytest.approx(0.5, abs=0.01)
    with pytest.raises(DataError, match=r"a\.csv:200002: .*--encoding"):
        list(rows)


def workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save("标注.xlsx")
    return "标注.xlsx"


def test_xlsx_with_a_title_merged_labels_and_typed_cells(save, rows):
    table = [
        ["三月"],
        [],
        ["意图", "语料"],
        ["闹钟", datetime.time(21, 45)],
        [None, 88.0],
        [None, "a_x000D_"],
        [1, "好"],
        [None, "没标"],
    ]
    data = read(workbook("A4:A6", 数据=table))
    assert rows(data) == [("21:45", "闹钟"), ("88", "闹钟"), ("a", "闹钟"), ("好", "1")]
    assert data.notes == [
        "标注.xlsx: left out the rows above the header",
        "标注.xlsx:8: left out a row with no label",
    ]


def test_xlsx_sheets(save, rows):
    header = ["text", "label"]
    data = read(
        workbook(说明=[["请勿修改"]], 甲=[header, ["你好", "a"]], 乙=[header, ["再见", "b"]])
    )
    assert [u.source for u in data] == ["标注.xlsx[甲]:2", "标注.xlsx[乙]:2"]
    assert data.notes[0].startswith("标注.xlsx[说明]: left out a sheet")
    file = workbook(训练集=[header, ["你好", "a"]], 测试集=[header, ["再见", "b"]])
    assert rows(read(file)) == [("你好", "a")]
    assert rows(read(file, partition="test")) == [("再见", "b")]


def test_xlsx_escapes_are_utf16_units(save, rows):
    data = read(workbook(a=[["text", "label"], ["热_xD83E__xDD75_", "a"], ["热_xD83E_", "b"]]))
    assert rows(data) == [("热🥵", "a"), ("热\ufffd", "b")]


def test_xlsx_errors(save):
    with pytest.raises(DataError, match="xlsx:2: a cell holds a formula's error"):
        read(workbook(a=[["text", "label"], ["你好", "#N/A"]]))
    with pytest.raises(DataError, match=r"a\.xlsx: damaged"):
        read(save("a.xlsx", "text,label\n"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,intent\n"开灯,on\n调到55",set\n你好,hi\n', "2: a quote opens here"),
        ('文本,意图\n你好,问候\n"开灯,开\n放歌,音乐\n调到55",调\n', "3: a quote opens here"),
        ('意图,文本\n开,"开灯\n问候,55"\n问候,你好\n', "2: a quote opens here"),
        ("去,O\n苏,B-city\n州,I-city\n吧,O\n", "1: the labels are tokens' tags"),
        ("开灯,家居\n内容,类型\n放歌,音乐\n", "2: the row may be a header or an example"),
        ("他说了啥,归哪个类别\n开灯,家居\n关灯,家居\n", "1: the first row may be a header"),
        ("原句,答案\n开灯,0\n放歌,1\n你好,0\n再见,2\n", "1: the first row may be a header"),
        ('text,label\n去苏州,"[[1,3,""city""]]"\n', "2: the label's cell holds JSON"),
        (
            'text,slots\n到苏州,"[{""name"":""a"",""start"":1,""end"":3,""text"":""昆明""}]"',
            "2: .*changed",
        ),
    ],
)
def test_what_could_be_misread_is_an_error(save, content, message):
    with pytest.raises(DataError, match=rf"^a\.csv:{message}"):
        read(save("a.csv", content))


@pytest.mark.parametrize(
    "content",
    [
        "问题描述,问题类型\n太慢了,物流\n破了,包装\n",
        "工单号,客户留言,一级分类\nA1,太慢了,物流\nA2,破了,包装\n",
        "导出人,张三\n文本,意图\n太慢了,物流\n破了,包装\n",
        "text,intent,intent_name\n太慢了,1,物流\n破了,2,包装\n",
        'text,labels\n太慢了,"[""物流""]"\n破了,[\'包装\']\n',
    ],
)
def test_headers_and_labels_as_teams_write_them(save, rows, content):
    assert rows(read(save("a.csv", content))) == [("太慢了", "物流"), ("破了", "包装")]


def test_what_only_looks_like_stray_quotes_or_several_labels(save, rows):
    content = 'text,label\n"你好,请问\n怎么退","退货,换货"\n"hi, you\nthere",greet\n'
    expected = [("你好,请问\n怎么退", "退货,换货"), ("hi, you\nthere", "greet")]
    assert rows(read(save("a.csv", content))) == expected


def test_label_studios_csv_with_spans_alone(save, rows):
    spans = '"[{""start"":2,""end"":4,""text"":""苏州"",""labels"":[""city""]}]"'
    content = f"annotation_id,annotator,id,label,text\n1,7,1,{spans},🥵去苏州\n2,7,2,,你好\n"
    assert rows(read(save("a.csv", content))) == [("🥵去苏州", None, "city=苏州"), ("你好", None)]


def test_other_columns_go_with_their_row(save):
    table = save("a.csv", "text,label,kind\n你好,a,short\n")
    lines = save("a.jsonl", [{"text": "你好", "label": "a", "kind": "short", "tags": None}])
    assert [u.columns for u in read(table, lines)] == [{"kind": "short"}] * 2


def test_xlsx_hidden_sheets_padded_numbers_and_far_cells(save, rows):
    book = openpyxl.Workbook()
    book.create_sheet("旧", 0).sheet_state = "hidden"
    sheet = book["Sheet"]
    sheet["B2"], sheet["C2"], sheet["B3"], sheet["C3"] = "text", "label", "你好", 7
    sheet["C3"].number_format = "000"
    sheet["XFD9999"].number_format = "0"  # Styled, but empty.
    book.save("a.xlsx")
    data = read("a.xlsx")
    assert (rows(data), data.utterances[0].source) == ([("你好", "007")], "a.xlsx:3")
    assert data.notes[0] == "a.xlsx[旧]: left out a hidden sheet"
    sheet["XFD9999"] = "?"
    book.save("a.xlsx")
    with pytest.raises(DataError, match="limit of 20,000,000 cells"):
        read("a.xlsx")


def test_a_value_that_repeats_its_text_is_kept_for_a_test_to_check(save):
    slot = '[{"name":"city","start":1,"end":3,"text":"苏州","value":"苏州"}]'
    [row] = read(save("a.tsv", f"text\tintent\tslots\n去苏州\tride\t{slot}\n"))
    assert row.slots[0].value == "苏州"
