"""The names that people give to a column of texts or of labels, the likeliest first."""

import re
import unicodedata
from collections.abc import Sequence

Tiers = Sequence[frozenset[str]]


def _tiers(*tiers: str) -> Tiers:
    return [frozenset(tier.split()) for tier in tiers]


def _compounds(starts: str, ends: str) -> str:
    return " ".join(start + end for start in ["", *starts.split()] for end in ends.split())


_SUBJECTS = (
    "用户 客户 顾客 问题 工单 原始 反馈 咨询 评论 评价 留言 投诉 消息 输入 对话 句子 文本 语料 "
    "新闻 标题 业务 情感 意图 故障 所属 人工 标注 一级 二级 "
    "user customer question issue ticket raw feedback review message input news text gold true"
)
TEXT = _tiers(
    "text texts 文本 文本内容",
    "utterance utterances utt sentence sentences query example examples phrase texta "
    "句子 语句 语料 用户输入 用户问题 用户说法 用户问法 "
    "说法 问法 问句 相似问 相似问题 例句 样例 示例",
    "question input message content review comment tweet 问题 输入 内容 评论 评论内容 消息 正文",
    "title headline 标题",
    _compounds(
        _SUBJECTS,
        "描述 内容 文本 问题 提问 原话 原文 话术 语句 说法 问法 留言 反馈 评价 评论 标题 详情 "
        "text content description query question sentence utterance message",
    ),
)
LABEL = _tiers(
    "intent intents intentname intentlabel 意图 意图名称 意图名 意图标签 意图类别 用户意图",
    "label labels 标签 标注",
    "labelname labelclass labeltext labeldesc labeldes labelstr classname categoryname "
    "class category 类别 分类 类目 标签名称 类别名称 分类名称",
    "tag topic sentiment target type cat 类型 主题 情感 标准问 标准问题",
    _compounds(_SUBJECTS, "类型 类别 分类 标签 意图 类目 倾向 label category class intent type"),
    "labelid intentid classid categoryid 标签id 意图id 类别id",
)
LIKE_A_HEADER = re.compile(
    "(类型|类别|分类|标签|意图|名称|描述|内容|文本|label|category|class|intent|name|text)$"
).search
_NAMES_LABELS = re.compile("(name|text|desc?|str|名称?)$").search
_IS_NUMBER = re.compile(r"-?\d+(\.0)?").fullmatch
PARTITION = _tiers("partition split 划分")


def plain(header: str) -> str:
    """A header without its letter case, width, spaces, punctuation or closing remark."""
    normal = unicodedata.normalize("NFKC", header).casefold().strip()
    return re.sub(r"(?<=.)\([^()]*\)$|[\W_]", "", normal)


def numbered(named: str | None, width: int) -> int | None:
    """The index of the column that the user named by its number from 1, if there is one."""
    number = int(named) if named and named.isdecimal() and len(named) < 10 else 0
    return number - 1 if 1 <= number <= width else None


def find(cells: Sequence[str], named: str | None, tiers: Tiers) -> list[int]:
    """Where the header that the user named is, or else the likeliest known ones."""
    if named is not None:
        if exact := [index for index, cell in enumerate(cells) if cell == named]:
            return exact
        tiers = [frozenset([plain(named)]) - {""}]
    names = [plain(cell) for cell in cells]
    best = next((tier for tier in tiers if not tier.isdisjoint(names)), frozenset())
    return [index for index, name in enumerate(names) if name in best]


def named_rather_than_numbered(label: int, header: Sequence[str], columns: list[list[str]]) -> int:
    """Beside a column of label numbers, one of their names is the better label."""
    numbers = columns[label]
    if not _are_numbers(numbers):
        return label
    for index, names in enumerate(columns):
        if names and not _are_numbers(names) and find([header[index]], None, LABEL):
            kinds = len(set(names))
            # Its header may say so, and otherwise it must match the numbers one to one.
            if _NAMES_LABELS(plain(header[index])) and kinds <= 2 * len(set(numbers)):
                return index
            pairs = set(zip(names, numbers, strict=False))
            if len(names) == len(numbers) and len(pairs) == kinds == len(set(numbers)):
                return index
    return label


def _are_numbers(cells: list[str]) -> bool:
    return 2 * sum(_IS_NUMBER(cell) is not None for cell in cells) > len(cells)
