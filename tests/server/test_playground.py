import pytest
from playwright.sync_api import expect

import zici
from zici import Slot, Utterance

from .conftest import IMAGE, SCRIPT
from .process import TOKEN

expect.set_options(timeout=30_000)


@pytest.fixture
def playground(page, server):
    page.goto(server.url)
    expect(page.locator("#facts")).to_contain_text("bot.zici")
    yield page
    assert all(url.startswith(server.url) for url in page.requested)


def test_typing_shows_the_result_in_either_language(playground):
    playground.keyboard.insert_text("🙂打开电视机")
    expect(playground.locator("#marked mark")).to_have_text("电视机device")
    expect(playground.locator("#verdict b")).to_have_text("on")
    expect(playground.locator("#slots")).to_contain_text("→ 电视")
    expect(playground.locator("#weights")).to_contain_text("打开")
    playground.fill("#text", "讲个笑话")
    expect(playground.locator("#verdict .badge")).to_have_text("Rejected")
    playground.click("#language")
    expect(playground.locator("#verdict .badge")).to_have_text("已拒识")
    playground.fill("#text", "啊" * 10_001)
    expect(playground.get_by_role("alert")).to_contain_text("10,000")
    expect(playground.locator("#marked")).to_be_hidden()


def test_commands_on_a_phone(playground):
    playground.set_viewport_size({"width": 340, "height": 640})
    playground.fill("#text", "🙂打开台灯，再关掉空调")
    expect(playground.locator("#commands b")).to_have_text(["on", "off"])
    expect(playground.locator("#commands mark")).to_have_text(["台灯device", "空调device"])
    assert playground.evaluate("document.documentElement.scrollWidth") == 340


def test_pinyin_is_not_parsed_until_it_is_committed(playground):
    playground.clock.install()
    input_method = playground.context.new_cdp_session(playground)
    composing = {"text": "da kai", "selectionStart": 6, "selectionEnd": 6}
    input_method.send("Input.imeSetComposition", composing)
    playground.clock.run_for(1000)
    input_method.send("Input.insertText", {"text": "打开台灯"})
    expect(playground.locator("#marked")).to_have_text("打开台灯device")
    assert sum(url.endswith("/v1/parse") for url in playground.requested) == 1


def test_a_correction_made_by_keyboard_reads_as_training_data(playground, tmp_path):
    playground.keyboard.insert_text("🙂打开台灯")
    expect(playground.locator("#corrected button")).to_have_count(1)
    for key in "Shift+ArrowLeft", "Tab":
        playground.keyboard.press(key)
    playground.keyboard.type("ride")
    for key in "Tab", "Tab":
        playground.keyboard.press(key)
    playground.keyboard.type("city:to\n")
    for key in "Tab", "Tab", "Tab", "Enter":
        playground.keyboard.press(key)
    expect(playground.locator("#copied")).to_contain_text("Copied")
    (tmp_path / "a.jsonl").write_text(
        playground.evaluate("navigator.clipboard.readText()"), "utf-8"
    )
    expected = Utterance("🙂打开台灯", "ride", (Slot("city", 4, 5, role="to"),))
    assert zici.read(tmp_path / "a.jsonl").utterances == [expected]


def test_markup_in_texts_and_labels_stays_text(playground):
    playground.fill("#text", "攻击北京")
    expect(playground.locator("#verdict b")).to_have_text(SCRIPT)
    expect(playground.locator("#marked small")).to_have_text(IMAGE)
    playground.fill("#text", SCRIPT + IMAGE)
    expect(playground.locator("#marked")).to_contain_text("<")
    assert playground.locator("body script").count() == 0


def test_it_asks_for_the_token(page, guarded):
    page.goto(guarded.url)
    page.fill("#token", "错的")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That token is wrong.")
    page.fill("#token", TOKEN)
    page.keyboard.press("Enter")
    expect(page.locator("#login")).to_be_hidden()
    page.keyboard.insert_text("关掉空调")
    expect(page.locator("#verdict b")).to_have_text("off")
