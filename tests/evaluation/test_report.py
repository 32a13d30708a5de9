import dataclasses
import random
import re

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from tests.evaluation.test_evaluate import answer
from tests.helpers import EXAMPLE
from tests.server.conftest import IMAGE, SCRIPT, said
from zici import Slot, Utterance
from zici.cli import app
from zici.evaluation.comparison import Comparison
from zici.evaluation.report import write_report
from zici.evaluation.report.names import short_names
from zici.evaluation.run import Run

LONG = "customer_service/after_sales/return_and_refund/ask_about_the_"
INTENTS = [f"{LONG}deadline", f"{LONG}postage", *"abcdefghijkl"]
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
ROWS = ".sentences > li"


def guess(gold, rng, carelessness):
    """Intent, slots and refusal go wrong apart, so that a sentence can have several faults."""
    wrong = gold.intent == "out_of_scope" or rng.random() < carelessness
    intent = rng.choice(INTENTS) if wrong else gold.intent
    confidence = rng.random() ** 0.2 if rng.random() < 0.8 else rng.random() ** 3
    prediction = answer(gold, intent, gold.slots[: rng.random() > 0.5], confidence >= 0.5)
    prediction.confidence = prediction.ranking[0].confidence = confidence
    return prediction


@pytest.fixture(scope="module")
def comparison():
    rng = random.Random(0)
    intents = [*INTENTS, "out_of_scope"] * 20
    gold = [said(i, f"第{'甲乙丙'[n % 3]}句", ("灯", "device")) for n, i in enumerate(intents)]
    old, new = ([guess(u, rng, carelessness) for u in gold] for carelessness in (0.2, 0.4))
    gold += [
        said(SCRIPT, "🙂开", ("灯", IMAGE), f"</ol></template>{SCRIPT}"),
        said("a", "天气90度"),
        said("a", "别忘了"),
        Utterance("调到三十", "b", (Slot("level", 2, 4, resolved=30),)),
    ]
    old += [answer(u, u.intent) for u in gold[-4:]]
    new += [answer(gold[-4], IMAGE, [Slot(SCRIPT, 1, 3)]), answer(gold[-3], "b")]
    new += [answer(gold[-2], "a", kept=False), answer(gold[-1], "b", gold[-1].slots)]
    new[-2].reason, new[-1].slots[0].resolved = "negated", 13
    gold = [
        dataclasses.replace(
            u, source=f"/home/someone/天气测试.jsonl:{n}", columns={"kind": ["plain", IMAGE][n % 2]}
        )
        for n, u in enumerate(gold)
    ]
    runs = [Run(n, gold, p, 0.5, True, "kind") for n, p in [(SCRIPT, new), (IMAGE, old)]]
    return Comparison(*runs)


@pytest.fixture(scope="module")
def address(comparison, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(path, comparison.run, IMAGE, comparison)
    return path.as_uri()


@pytest.fixture
def visit(browser, address):
    """A script's error, an injected script or a request for another file fails the test."""
    pages, errors, requested = [], [], []

    def open_report(filters="", locale="en", **device):
        page = browser.new_page(locale=locale, **device)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address + filters)
        return page

    yield open_report
    assert not errors
    assert {url.partition("#")[0] for url in requested} == {address}
    for page in pages:
        assert page.evaluate("window.ran") is None
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        page.close()


def n_listed(page):
    return int(page.inner_text("#shown").split("/")[0])


def is_in_view(element):
    """Its middle is on the screen, under nothing else."""
    return element.evaluate(
        """element => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_each_scores_change_leads_to_its_sentences(visit, comparison):
    page, new, old = visit(), comparison.run, comparison.baseline
    for name, n in ("intent_accuracy", new.scores.n_utterances), ("right", len(new.utterances)):
        card = page.locator(f"#score-{name}")
        expect(card).to_contain_text(f"Baseline {getattr(old.scores, name):.1%}")
        card.get_by_text("better").click()
        n_better = n_listed(page)
        card.get_by_text("worse").click()
        assert (n_better - n_listed(page)) / n == pytest.approx(comparison.changes[name][0])
    answers = zip(new.utterances, old.predictions, new.predictions, strict=True)
    lost = [u for u, was, now in answers if was.best_intent == u.intent != now.best_intent]
    page.select_option("#kind", "worse")
    sources = set(page.locator(".source").all_inner_texts())
    assert len(lost) > 50
    assert {u.source.removeprefix("/home/someone/") for u in lost} <= sources


def test_search_looks_at_texts_and_labels_alone(visit):
    page = visit()
    for words in "90", "天气", "９０ B":
        page.fill("#search", words)
        expect(page.locator(ROWS)).to_contain_text(["天气90度"])
        assert n_listed(page) == 1
    for words in "jsonl", "predicted", "wrong":
        page.fill("#search", words)
        assert n_listed(page) == 0
    page.fill("#search", "🙂开灯</OL>")
    expect(page.locator(f"{ROWS} mark")).to_have_text([f"灯{IMAGE}", f"开灯{SCRIPT}"])
    expect(page.locator(f"{ROWS} mark.wrong")).to_have_count(1)


def test_search_waits_for_pinyin_to_become_characters(visit):
    page = visit()
    n_all, keyboard = n_listed(page), page.context.new_cdp_session(page)
    page.focus("#search")
    for typed in "t", "tian'qi":
        keyboard.send(
            "Input.imeSetComposition", {"text": typed, "selectionStart": 1, "selectionEnd": 1}
        )
        assert (page.input_value("#search"), n_listed(page)) == (typed, n_all)
    keyboard.send("Input.insertText", {"text": "天气"})
    assert (page.input_value("#search"), n_listed(page)) == ("天气", 1)


def test_the_filters_agree_with_the_summary(visit, comparison):
    page, run = visit(), comparison.run
    scores, n_all = run.scores, len(run.utterances)
    pairs = [
        p
        for p in zip(run.utterances, run.predictions, strict=True)
        if p[0].intent != "out_of_scope"
    ]
    spans = [[[(s.name, s.start) for s in one.slots] for one in pair] for pair in pairs]
    for kind, count in {
        "wrong_action": scores.wrong_action * n_all,
        "wrong_slot": scores.wrong_slot * n_all,
        "wrongly_refused": (1 - scores.rejection.kept) * len(pairs),
        "accepted": (1 - scores.rejection.out_of_scope_refused) * scores.n_out_of_scope,
        "intent": (1 - scores.intent_accuracy) * len(pairs),
        "intent_or_slots": (1 - scores.overall_accuracy) * len(pairs),
        "slots": sum(wanted != found for wanted, found in spans),
    }.items():
        page.select_option("#kind", kind)
        assert n_listed(page) == round(count) > 0
        expect(page.locator("#kind :checked")).to_contain_text(f"({round(count)})")
    page.select_option("#kind", "")
    expect(page.locator(ROWS)).to_have_count(200)
    page.click("#more")
    expect(page.locator(ROWS)).to_have_count(n_listed(page))


def test_an_intent_slot_or_group_lists_its_errors(visit):
    page = visit()
    for section, name in (
        ("intents", "c"),
        ("groups", IMAGE),
        ("intents", SCRIPT),
        ("slots", "level"),
    ):
        link = page.locator(f"#{section}").get_by_role("link", name=name, exact=True)
        link.click()
        assert page.inner_text("#chosen") == name
        assert n_listed(page) == int(link.locator("xpath=../../td[last()]").inner_text()) > 0
    expect(page.locator(f"{ROWS} mark")).to_have_text(["三十level = 30", "三十level = 13"])
    page.click("#chosen")
    page.fill("#search", "别忘了")
    expect(page.locator(ROWS)).to_contain_text(["refused: negated"])


def test_each_card_shows_an_interval_that_holds_its_score(page, tmp_path):
    rng = random.Random(0)
    gold = [Utterance("字", f"i{i % 150}") for i in range(300)]
    guesses = [answer(u, (u if rng.random() < 0.75 else rng.choice(gold)).intent) for u in gold]
    write_report(tmp_path / "r.html", Run("m", gold, guesses), "d")
    page.goto((tmp_path / "r.html").as_uri())
    score, low, high = map(float, re.findall(r"([\d.]+)%", page.inner_text("#score-macro_f1")))
    assert low < score < high
    expect(page.locator("#score-right")).to_have_count(0)  # A plain classifier takes no action.
    expect(page.locator("#confusions")).to_contain_text("the 80 most confused of 150")


def test_the_curve_and_its_figures_are_true_at_any_threshold(visit, comparison):
    page, run = visit(), comparison.run
    answers = zip(run.utterances, run.predictions, strict=True)
    inside = [p for gold, p in answers if gold.intent != "out_of_scope"]
    points = page.get_attribute("polyline.kept", "points").split()
    curve = {
        round(float(x) / 460, 3): 1 - float(y) / 250 for x, y in (p.split(",") for p in points)
    }
    for threshold in 0, 0.01, 0.9, 0.98, 0.98765, 1:
        kept = sum(p.confidence >= threshold and not p.reason for p in inside) / len(inside)
        page.fill("#threshold", str(threshold))
        expect(page.locator(".kept output")).to_have_text(f"{kept:.1%}")
        assert curve[round(threshold, 3)] == pytest.approx(kept, abs=0.01)


def test_filters_live_in_the_address(visit):
    page = visit()

    def state():
        controls = page.input_value("#search"), page.input_value("#kind")
        return *controls, page.text_content("#chosen"), n_listed(page)

    states = [state()]
    for act in (
        lambda: page.locator(".pairs a").first.click(),
        lambda: page.select_option("#kind", "wrong_action"),
        lambda: page.locator("#search").press_sequentially("第甲"),
    ):
        act()
        states.append(state())
    page.click("nav a[href='#slots']")
    for expected in states[-2::-1]:
        page.go_back()
        assert state() == expected
    for expected in states[1:]:
        page.go_forward()
        assert state() == expected
    page.reload()
    assert state() == states[-1]
    assert len(set(states)) == 4


def test_the_matrix_by_keyboard_alone(visit):
    page = visit()
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(".matrix a:focus").count():
            break
    seen = [page.get_attribute(":focus", "aria-label")]
    for key in "ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft":
        page.keyboard.press(key)
        seen.append(page.get_attribute(".matrix a:focus", "aria-label"))
    assert len(set(seen)) == 5
    page.keyboard.press("Tab")
    expect(page.locator(".pairs a").first).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert seen[-1].startswith(f"{page.inner_text('#chosen:focus')}: {n_listed(page)} (")


def test_by_touch_on_a_phone(visit):
    page = visit(**PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for table in "#intents", "#slots":
        box = page.locator(f"{table} td.bar").first.bounding_box()
        assert box["x"] + box["width"] < 390
    expect(page.locator(".matrix tbody th", has_text=LONG)).to_have_text(INTENTS[:2])
    cell = page.locator(".matrix a").last
    cell.focus()
    assert page.evaluate("document.querySelector('.matrix').scrollLeft") > 0
    label = cell.locator("xpath=../../th")
    heading = page.locator(".matrix thead th").nth(cell.evaluate("a => a.parentElement.cellIndex"))
    page.locator(".matrix").scroll_into_view_if_needed()
    assert all(is_in_view(element) for element in (cell, label, heading))
    cell.tap()
    assert page.inner_text("#chosen") == f"{label.inner_text()} → {heading.inner_text()}"
    assert is_in_view(page.locator(f"{ROWS} .tags").first)


def test_a_chinese_browser_gets_chinese(visit):
    page = visit("#kind=wrongly_refused", locale="zh-CN")
    expect(page.locator("#score-wrong_action h2")).to_have_text("误执行")
    expect(page.locator("#search")).to_have_attribute("placeholder", "搜索句子、意图和槽位")
    theirs = f"{SCRIPT} {IMAGE} {' '.join(INTENTS)} out_of_scope device level kind plain jsonl"
    ours = set(re.findall("[A-Za-z]{2,}", page.inner_text("body")))
    assert ours - set(re.findall("[A-Za-z]+", theirs)) == {"zici", "English", "AUROC"}
    page.fill("#search", "别忘了")
    expect(page.locator(ROWS)).to_contain_text(["已拒识：否定句"])
    page.click("#language")
    expect(page.locator(ROWS)).to_contain_text(["refused: negated"])


def test_the_report_holds_no_path_of_the_machine(assistant_path, home_path, tmp_path):
    data = tmp_path / "test.jsonl"
    data.write_bytes((EXAMPLE / "test.jsonl").read_bytes())
    arguments = home_path, data, "--against", assistant_path, "--report", tmp_path / "r.html"
    CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert all(name in page for name in (">test.jsonl:1<", ">home.zici<", "assistant.zici"))
    assert not any(folder in page for folder in (tmp_path.name, tmp_path.parent.name))


def test_files_of_one_name_stay_apart(tmp_path):
    names = [
        str(tmp_path / "a" / "m.zici"),
        str(tmp_path / "b" / "m.zici"),
        "../../me/x",
        "d/t.csv",
    ]
    assert list(map(short_names(names).get, names)) == ["a/m.zici", "b/m.zici", "x", "d/t.csv"]
