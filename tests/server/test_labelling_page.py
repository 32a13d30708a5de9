import json

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import zici
from zici import Slot, Utterance
from zici.cli import app

from . import firefox as marionette
from .conftest import SCRIPT, opened
from .firefox import ENTER
from .labelling import LOGS, ODD, decisions, labelling
from .process import TOKEN, wait_until
from .test_playground import character, compose, press


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with labelling(tmp_path_factory.mktemp("labelling"), "--retrain-every=99") as server:
        yield server


@pytest.fixture
def desk(shared):
    (shared.folder / "labelled.jsonl").write_text("")
    return shared


def visit(page, url):
    page.goto(url)
    expect(page.locator(".sentence")).to_be_focused()
    return page


def in_hand(page):
    return page.locator(".sentence").get_attribute("aria-label")


def decide(page, key):
    """Gives the text that was decided."""
    text = in_hand(page)
    page.keyboard.press(key)
    expect(page.get_by_label(text, exact=True)).to_have_count(0)
    return text


def learnt(server):
    return zici.read(server.folder / "labelled.jsonl").utterances


def test_every_kind_of_decision_by_keyboard_alone(page, desk):
    visit(page, desk.url)
    while in_hand(page) != ODD:
        decide(page, "s")
    expect(page.locator("#reasons")).to_contain_text("500× in the logs")
    press(page, "i")
    commit = compose(page, "sou")
    page.dispatch_event(".intent input", "keydown", {"key": "Enter", "isComposing": True})
    expect(page.locator(".intent input")).to_be_focused()
    commit("搜索")
    expect(page.locator(".intent .hint")).to_have_text("New label")
    press(page, "Enter")
    while page.locator(".remove").count():
        press(page, "Tab", "Enter")
    press(page, "Home", "ArrowRight", "Shift+ArrowRight", "Enter")
    page.keyboard.type("sou")  # These letters are no shortcuts here.
    press(page, "Enter")
    decide(page, "Enter")
    assert learnt(desk) == [Utterance(ODD, "搜索", (Slot("sou", 1, 3),))]
    expect(page.locator(".intent option[value=搜索]")).to_have_count(1)

    second = page.locator(".choice").nth(1).get_attribute("value")
    press(page, "2")
    texts = [decide(page, key) for key in ("Enter", "o", "s")]
    assert [(u.text, u.intent) for u in learnt(desk)[1:]] == [
        (texts[0], second),
        (texts[1], "out_of_scope"),
    ]
    page.reload()
    expect(page.locator(".sentence")).to_be_focused()
    for text in *reversed(texts), ODD:
        decide(page, "u")
        assert in_hand(page) == text
    assert not any(row["intent"] for row in decisions(desk))
    expect(page.locator(".sentence mark")).to_have_text("打开sou")


def test_a_held_key_or_a_double_click_decides_once(page, desk):
    visit(page, desk.url)
    page.keyboard.down("Enter")
    expect(page.locator("#facts")).to_contain_text("1 labelled")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.dblclick("#skip", delay=150)
    expect(page.locator("#facts")).to_contain_text("1 labelled · 1 skipped")
    assert len(decisions(desk)) == 2


def test_a_second_tab_loses_nothing(page, desk):
    other = visit(visit(page, desk.url).context.new_page(), desk.url)
    text = decide(page, "o")
    assert in_hand(other) == text
    press(other, "1", "Enter")
    expect(other.locator("#conflict")).to_contain_text("labelled out_of_scope elsewhere")
    assert [u.intent for u in learnt(desk)] == ["out_of_scope"]
    decide(other, "Enter")
    [replaced] = learnt(desk)
    assert replaced.intent != "out_of_scope"
    press(page, "u")
    expect(page.locator("#saved")).to_contain_text("Not taken back")
    decide(page, "o")
    decide(other, "s")
    assert [u.intent for u in learnt(desk)] == [replaced.intent, "out_of_scope"]


def test_by_touch_on_a_phone_in_chinese(browser, desk):
    size = {"width": 390, "height": 664}
    with opened(browser, viewport=size, has_touch=True, is_mobile=True, locale="zh-CN") as page:
        visit(page, desk.url)
        text = in_hand(page)
        page.locator(".choice").first.tap()
        for index in 0, 1:
            character(page, index).tap()
        page.fill(".slot input", "动作")
        page.tap("button.mark")
        for selector in ".sentence", "#accept", "#take-back":
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_text("确认").tap()
        expect(page.locator("#saved")).to_contain_text("已保存")
    [saved] = learnt(desk)
    assert (saved.text, saved.slots[0]) == (text, Slot("动作", 0, 2))


def test_it_has_the_servers_guards(desk):
    change = {"text": ODD, "old": None, "new": {"intent": "on"}}
    for headers in {"origin": "https://other.example"}, {"host": "other.example"}:
        assert desk.ask("POST", "/decide", change, headers=headers).status_code == 403
        assert desk.ask("GET", "/view", headers=headers).status_code == 403
    outside = {"intent": "on", "slots": [{"name": "a", "start": 0, "end": 999}]}
    for wrong in {"text": "没说过"}, {"new": outside}, {"new": {"intent": ""}}:
        assert desk.ask("POST", "/decide", change | wrong).status_code == 400
    assert desk.ask("GET", "/page/desk.py").status_code == 404
    assert decisions(desk) == []


def test_it_retrains_and_survives_a_crash(page, tmp_path):
    with labelling(tmp_path, "--retrain-every=9", token=TOKEN) as first:
        assert first.ask("GET", "/view", signed=False).status_code == 401
        page.goto(first.url)
        page.fill("#token", TOKEN)
        press(page, "Enter")
        expect(page.locator(".sentence")).to_be_focused()
        before = first.ask("GET", "/view").json()
        while sum("spot_check" not in row for row in decisions(first)) < 9:
            decide(page, "o")
        held = in_hand(page)
        expect(page.locator("#training-state")).to_contain_text("Model 2", timeout=90_000)
        assert in_hand(page) == held
        standing = first.ask("GET", "/view").json()["standing"]
        n_first = before["standing"]["scores"][0]["n_examples"]
        assert [score["n_examples"] for score in standing["scores"]] == [n_first, n_first + 9]
        assert standing["n_texts"] == len(decisions(first)) - 9 > 0
        expect(page.locator("#scores li")).to_have_count(2)
        expect(page.locator("#verdict b")).to_have_text("Too early to tell")

        n_saved = len(decisions(first))
        first.process.kill()
        first.process.wait()
        press(page, "o")
        expect(page.locator("#problem")).to_contain_text("Not saved yet")
        assert (in_hand(page), len(learnt(first))) == (held, n_saved)
    with labelling(tmp_path, "labelled.jsonl", f"--port={first.port}", token=TOKEN) as second:
        expect(page.locator("#facts")).to_contain_text(f"{n_saved + 1} labelled")
        [score] = second.ask("GET", "/view").json()["standing"]["scores"]
        assert score["n_examples"] == n_first + 9
        while page.locator(".sentence").count():
            decide(page, "s")
        expect(page.locator("#empty")).to_have_text("Every text in the logs is done.")
        assert sorted(row["text"] for row in decisions(second)) == sorted(set(LOGS))


@pytest.mark.skipif(not marionette.FIREFOX, reason="needs firefox-esr or firefox on PATH")
def test_the_main_path_of_every_page_in_firefox(desk, server, models, tmp_path):
    with marionette.started(tmp_path) as firefox:
        firefox.command("Navigate", url=desk.url)
        firefox.find(".sentence:focus")
        [text] = firefox.all(".sentence", "ariaLabel")
        firefox.type(f"inew{ENTER}")
        firefox.drag(0, 1)
        firefox.type(f"{ENTER}what{ENTER}{ENTER}")
        wait_until(lambda: firefox.all(".sentence", "ariaLabel") != [text])
        [saved] = learnt(desk)
        assert (saved.text, saved.intent, saved.slots[0]) == (text, "new", Slot("what", 0, 2))
        firefox.type("u")
        wait_until(lambda: not decisions(desk))

        firefox.command("Navigate", url=server.url)
        firefox.click("#text")
        firefox.type("打开电视")
        wait_until(lambda: firefox.all(".sentence mark") == ["电视device"])
        firefox.drag(0, 1)
        firefox.type(f"{ENTER}verb{ENTER}")
        example = json.loads(firefox.all("#example", "value")[0])
        assert (example["intent"], [s["name"] for s in example["slots"]]) == (
            "on",
            ["verb", "device"],
        )

        rows = [
            {"text": f"打开台灯{SCRIPT}", "intent": "ride"},
            {"text": "关掉风扇", "intent": "on"},
        ]
        (test := tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, rows)))
        report = tmp_path / "report.html"
        CliRunner().invoke(app, f"evaluate|{models}/bot.zici|{test}|--report|{report}".split("|"))
        firefox.command("Navigate", url=report.as_uri())
        wait_until(lambda: firefox.all(".sentences > li", "offsetHeight").count(0) == 0)
        assert len(firefox.all(".sentences > li")) == 2
        firefox.click("input[type=search]")
        firefox.type("风扇")
        wait_until(lambda: sum(map(bool, firefox.all(".sentences > li", "offsetHeight"))) == 1)
        assert firefox.run("return window.ran") is None
