import json
import re
import signal
import sys

import pytest
from playwright.sync_api import expect

import zici
from zici import Slot, Utterance
from zici.data.utterance import MAX_TEXT_LENGTH
from zici.labelling.suggestions import Candidates

from .conftest import IMAGE, SCRIPT, opened
from .process import TOKEN, serving

expect.set_options(timeout=30_000)

RIDE = "从北京到上海"
FROM, TO = Slot("city", 1, 3, role="from"), Slot("city", 4, 6, role="to")


@pytest.fixture(scope="module")
def assistant(assistant_path, tmp_path_factory):
    with serving(assistant_path, tmp_path_factory.mktemp("assistant")) as server:
        yield server


@pytest.fixture
def playground(page, server):
    page.goto(server.url)
    expect(page.locator("#facts")).to_contain_text("bot.zici")
    yield page
    assert all(url.startswith(server.url) for url in page.requested)


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 664}
    with opened(browser, viewport=size, has_touch=True, is_mobile=True, locale="zh-CN") as page:
        yield page


@pytest.fixture
def copy(tmp_path):
    """The page's examples, as training reads them from the clipboard."""

    def copy(page, click=True):
        if click:
            page.click("#copy")
        expect(page.locator("#copied")).not_to_be_empty()
        (tmp_path / "a.jsonl").write_text(page.evaluate("navigator.clipboard.readText()"), "utf-8")
        return zici.read(tmp_path / "a.jsonl").utterances

    return copy


def say(page, text):
    page.fill("#text", text)
    expect(page.locator("#result:not([inert])")).to_be_visible()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def character(page, index):
    return page.locator(".sentence span").nth(index)


def drag(page, first, last):
    """From the left edge of one character to the right edge of another."""
    start, end = (character(page, index).bounding_box() for index in (first, last))
    page.mouse.move(start["x"] + 1, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] - 1, end["y"] + end["height"] / 2, steps=3)
    page.mouse.up()


def mark(page, label):
    page.fill(".slot input", label)
    page.click("button.mark")


def compose(page, pinyin):
    """Types pinyin, and gives the function that commits its words."""
    session = page.context.new_cdp_session(page)
    end = len(pinyin)
    session.send(
        "Input.imeSetComposition", {"text": pinyin, "selectionStart": end, "selectionEnd": end}
    )
    return lambda words: session.send("Input.insertText", {"text": words})


def test_typing_shows_the_result_in_either_language(playground):
    playground.keyboard.insert_text("🙂打开电视机")
    expect(playground.locator(".sentence mark")).to_have_text("电视机device")
    expect(playground.locator(".verdict b")).to_have_text("on")
    expect(playground.locator(".value")).to_have_text("→ 电视")
    expect(playground.locator("#weights")).to_contain_text("打开")
    say(playground, "讲个笑话")
    expect(playground.locator(".verdict")).to_contain_text("RejectedUnsure")
    playground.click("#language")
    expect(playground.locator(".verdict")).to_contain_text("已拒识把握不足")
    playground.fill("#text", "啊" * (MAX_TEXT_LENGTH + 1))
    expect(playground.get_by_role("alert")).to_have_text(
        "这段文字有 10,001 个字符，上限是 10,000 个。"
    )
    expect(playground.locator("#result")).to_be_hidden()


def test_each_command_has_its_own_values(page, assistant):
    page.goto(assistant.url)
    for text, intents, values in [
        ("把音量调到三十，然后倒计时十分钟", ["SetVolume", "SetTimer"], ["→ 30%", "→ 10 minutes"]),
        (
            "把空调调到二十六度，然后播放周董的晴天",
            ["SetTemperature", "PlayMusic"],
            ["→ 26", "→ 周杰伦"],
        ),
    ]:
        say(page, text)
        expect(page.locator(".verdict b")).to_have_text(intents)
        expect(page.locator(".value")).to_have_text(values)
        expect(page.locator(".badge.rejected")).to_have_count(0)
    page.locator(".verdict").last.click()
    expect(page.locator("#ranking li").first).to_contain_text("PlayMusic")


def test_a_page_of_commands_is_cut_short_and_says_so(playground):
    say(playground, "打开台灯，再关掉空调，" * 15)
    expect(playground.locator(".editor")).to_have_count(20)
    expect(playground.locator("#commands")).to_contain_text("Only the first 20")


def test_resolved_values_are_written_for_a_person(playground):
    cases = [
        ("2026-03-12T15:30:00+08:00", "time", "Thursday, March 12, 2026 15:30"),
        ("2026-03-09/2026-03-10", "date", "Monday, March 9, 2026 to Tuesday, March 10, 2026"),
        ({"iso": "P3MT1H30M", "seconds": None}, "duration", "3 months 1 hour 30 minutes"),
        ({"value": 3.5, "unit": "CNY"}, "amount", "3.5 CNY"),
        ({"value": 3, "unit": None}, "amount", "3"),
        (-2, "ordinal", "number 2 from the end"),
        (0, "number", "0"),
    ]
    script = """async (cases) => {
        const { meaning } = await import("/playground/values.js");
        return cases.map(([resolved, type]) => meaning({ resolved }, type).value);
    }"""
    assert playground.evaluate(script, cases) == [written for _, _, written in cases]


@pytest.mark.parametrize(
    ("reason", "shown"), [("negated", "took back this command (ride)"), ("odd", "Reason: odd")]
)
def test_reasons_and_null_and_repaired_values_are_explained(playground, server, reason, shown):
    result = server.parse(RIDE, commands=True) | {"intent": None, "reason": reason}
    result["slots"][0]["value"] = None
    result["slots"][1] |= {"value": "伤害", "repaired": True}
    playground.route("**/v1/parse", lambda route: route.fulfill(json=result))
    say(playground, RIDE)
    expect(playground.locator(".verdict")).to_contain_text(shown)
    expect(playground.locator(".remark")).to_have_text(["not a listed value", "repaired by sound"])
    expect(playground.locator(".value")).to_have_text(["→ 伤害"])


def test_examples_are_a_line_a_command_and_a_refusal_is_out_of_scope(playground, copy):
    say(playground, "🙂打开台灯，再关掉空调")
    assert copy(playground) == [
        Utterance("🙂打开台灯", "on", (Slot("device", 3, 5),)),
        Utterance("关掉空调", "off", (Slot("device", 2, 4),)),
    ]
    say(playground, "讲个台灯的笑话吧我好无聊")
    expect(playground.locator(".verdict .rejected")).to_be_visible()
    assert copy(playground) == [Utterance("讲个台灯的笑话吧我好无聊", "out_of_scope")]


def test_corrections_outlast_retyping_and_can_be_undone(playground, copy):
    say(playground, RIDE)
    playground.locator(".remove").first.click()
    playground.fill(".intent input", "on")
    for keys in ["Enter"], ["End", "Space"], ["Backspace"], ["ArrowLeft", "Space"], ["Backspace"]:
        playground.focus("#text")
        with playground.expect_response("**/v1/parse"):
            press(playground, *keys)
    expect(playground.locator(".sentence")).to_have_text("从北京到上海city:to")
    assert copy(playground) == [Utterance(RIDE, "on", (TO,))]
    playground.click(".undo")
    playground.click(".undo")
    assert copy(playground) == [Utterance(RIDE, "ride", (FROM, TO))]


def test_dragging_marks_those_words_and_no_earlier_selection(playground, copy):
    text = "👨‍👩‍👧<b>" + RIDE
    say(playground, text)
    playground.fill(".intent input", "ride")
    playground.focus("#text")
    press(playground, "End", "Shift+ArrowLeft")
    expect(playground.locator(".selection")).to_have_text("Selected: “海”")
    drag(playground, 6, 8)  # Across the labels of both slots' marks.
    expect(playground.locator(".selection")).to_have_text("Selected: “京到上”")
    mark(playground, "device")
    drag(playground, 0, 3)
    mark(playground, "device")
    [example] = copy(playground)
    assert [text[slot.start : slot.end] for slot in example.slots if slot.name == "device"] == [
        "👨‍👩‍👧<b>",
        "京到上",
    ]


def test_a_double_click_removes_one_slot(playground):
    say(playground, RIDE)
    playground.locator(".remove").first.dblclick()
    expect(playground.locator(".sentence mark")).to_have_text(["上海city:to"])
    # The second half of a double click, where the other slot's button has slid under the pointer.
    playground.locator(".remove").dispatch_event("click", {"detail": 2})
    expect(playground.locator(".sentence mark")).to_have_count(1)


def test_a_label_that_is_nearly_known_gets_a_hint(page, assistant):
    page.goto(assistant.url)
    say(page, "打开空调")
    page.fill(".intent input", "Dance")
    expect(page.locator(".intent .hint")).to_have_text("New label")
    page.fill(".intent input", "playmusic")
    page.get_by_role("button", name="PlayMusic exists").click()
    assert json.loads(page.input_value("#example"))["intent"] == "PlayMusic"
    expect(page.locator(".intent .hint")).to_be_empty()
    page.fill(".slot input", "Room")
    expect(page.locator(".slot .hint")).to_contain_text("room exists")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_a_suspended_server_gives_a_message_and_then_the_result(playground, server):
    say(playground, "打开台灯")
    server.process.send_signal(signal.SIGSTOP)
    try:
        playground.fill("#text", "关掉空调")
        assert playground.evaluate("document.querySelector('#copy').closest('[inert]') !== null")
        expect(playground.get_by_role("alert")).to_contain_text("not answering")
        expect(playground.locator("#result")).to_be_hidden()
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(playground.locator(".verdict b")).to_have_text("off")
    expect(playground.get_by_role("alert")).to_be_hidden()


def test_the_page_recovers_when_the_server_restarts(page, models, tmp_path_factory):
    with serving(models / "bot.zici", tmp_path_factory.mktemp("first")) as first:
        page.goto(first.url)
        say(page, "打开台灯")
    page.fill("#text", "关掉空调")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    with serving(models / "bot.zici", tmp_path_factory.mktemp("second"), f"--port={first.port}"):
        expect(page.locator(".verdict b")).to_have_text("off")


def test_it_asks_for_the_token_and_ignores_spaces_around_it(page, guarded):
    page.goto(guarded.url)
    page.fill("#token", "错的")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_have_text("That token is wrong.")
    page.fill("#token", f" {TOKEN} ")
    press(page, "Enter")
    expect(page.locator("#login")).to_be_hidden()
    page.keyboard.insert_text("关掉空调")
    expect(page.locator(".verdict b")).to_have_text("off")


def test_a_base64_token_in_the_address_signs_in(page, guarded):
    page.goto(f"{guarded.url}/?token={TOKEN}")
    expect(page.locator("#facts")).to_contain_text("bot.zici")
    assert "token" not in page.url


def test_marking_by_touch_on_a_phone(phone, assistant):
    phone.goto(assistant.url)
    say(phone, "明天下午三点半叫我")
    expect(phone.locator(".value")).to_have_text(re.compile(r"→ \d+年\d+月\d+日星期. 15:30"))
    for index in 7, 8:
        character(phone, index).tap()
    phone.fill(".slot input", "contact")
    for part in ".sentence", ".slot input", "button.mark":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)
    phone.tap("button.mark")
    expect(phone.locator(".sentence mark")).to_have_text(["明天下午三点半time", "叫我contact"])
    for part in phone.locator(".value, mark").all():
        assert part.bounding_box()["height"] < 45, "it is broken across lines"
    phone.locator(".remove").first.tap()
    expect(phone.locator(".sentence mark")).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_pinyin_counts_only_once_it_is_committed(playground):
    playground.clock.install()
    commit = compose(playground, "da kai")
    playground.clock.run_for(1000)
    commit("打开台灯")
    expect(playground.locator(".sentence")).to_have_text("打开台灯device")
    assert sum(url.endswith("/v1/parse") for url in playground.requested) == 1
    playground.focus(".intent input")
    commit = compose(playground, "kai deng")
    assert json.loads(playground.input_value("#example"))["intent"] == "on"
    commit("开灯")
    assert json.loads(playground.input_value("#example"))["intent"] == "开灯"


def test_a_correction_made_by_keyboard_alone(playground, copy):
    playground.keyboard.insert_text("🙂打开台灯")
    expect(playground.locator(".sentence mark")).to_have_count(1)
    press(playground, "Tab", "Tab", "Enter", "Control+z")
    expect(playground.locator(".sentence mark")).to_have_count(1)
    press(playground, "Tab", "Enter", "Home", "ArrowRight", "Shift+ArrowRight", "Enter")
    playground.keyboard.type("city:to\n")
    press(playground, "Tab", "Tab", "Tab", "Tab", "Tab")
    playground.keyboard.type("ride")
    press(playground, "Tab", "Tab", "Enter")
    expected = Utterance("🙂打开台灯", "ride", (Slot("city", 1, 3, role="to"),))
    assert copy(playground, click=False) == [expected]


def test_markup_in_texts_and_labels_stays_text(playground):
    say(playground, "攻击北京")
    expect(playground.locator(".verdict b")).to_have_text(SCRIPT)
    expect(playground.locator(".sentence small")).to_have_text(IMAGE)
    playground.fill(".intent input", SCRIPT.upper())
    expect(playground.locator(".similar")).to_contain_text(SCRIPT)
    say(playground, SCRIPT + IMAGE)
    expect(playground.locator(".sentence").first).to_contain_text("<")
    assert playground.locator("body script").count() == 0


def test_a_model_of_several_labels_shows_and_copies_them_all(page, copy, tmp_path):
    said = {"物流慢": "物流", "包装破": "包装", "价格贵": SCRIPT}
    rows = [Utterance(a + b, labels=(said[a], said[b])) for a in said for b in said if a != b]
    rows += [Utterance(text, labels=(label,)) for text, label in said.items()]
    rows += [Utterance(text, labels=()) for text in ("你好", "谢谢", "再见")]
    zici.train(zici.Dataset(rows), settings={"min_steps": 60}).save(path := tmp_path / "m.zici")
    with serving(path, tmp_path) as server:
        page.goto(server.url)
        say(page, "物流慢价格贵")
        assert sorted(page.locator(".verdict b").all_inner_texts()) == [SCRIPT, "物流"]
        [example] = copy(page)
        assert (example.intent, sorted(example.labels)) == (None, [SCRIPT, "物流"])
        say(page, "谢谢")
        expect(page.locator(".verdict")).to_have_text("No label applies")
        with pytest.raises(zici.ZiciError, match="several labels"):
            Candidates(zici.load(path), {"物流慢": 1})
