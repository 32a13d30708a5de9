import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

import zici
from zici import Dataset, Slot, Utterance

from .process import TOKEN, serving

SCRIPT = "<script>window.ran=1</script>"
IMAGE = '"><img src=x onerror="window.ran=1">'
CITIES = ["北京", "上海", "广州", "成都", "杭州", "武汉"]
DEVICES = ["台灯", "空调", "电视", "风扇", "加湿器"]


def said(intent, *pieces):
    """A piece is text, or (text, slot name) or (text, slot name, role)."""
    text, slots = "", []
    for piece in pieces:
        words, name, role = (piece, None, None) if isinstance(piece, str) else (*piece, None)[:3]
        if name:
            slots.append(Slot(name, len(text), len(text) + len(words), role=role))
        text += words
    return Utterance(text, intent, tuple(slots))


def training_data():
    rows = []
    for device in DEVICES:
        rows += [
            said("on", verb, (device, "device")) for verb in ("打开", "帮我开", "请打开", "🙂打开")
        ]
        rows += [said("off", verb, (device, "device")) for verb in ("关掉", "帮我关", "关闭")]
    for origin in CITIES:
        rows += [
            said("ride", "从", (origin, "city", "from"), "到", (city, "city", "to"))
            for city in CITIES
            if city != origin
        ]
        rows += [said(SCRIPT, verb, (origin, IMAGE)) for verb in ("攻击", "注入")]
    for intent, texts in {
        "faq/fare": "起步价多少 车费怎么算 多少钱一公里 价格贵不贵 车费多少钱",
        "faq/hours": "几点营业 营业时间是什么 几点下班 周末营业吗 什么时间上班",
        "out_of_scope": "讲个笑话 你喜欢吃什么 恐龙怎么灭绝的 我好无聊 说个笑话吧",
    }.items():
        rows += [said(intent, text) for text in texts.split()]
    return Dataset(
        rows,
        values={"device": DEVICES},
        synonyms={"电视": ["电视机"]},
        retrieval_intents=["faq"],
        responses={"faq/fare": [{"text": "十四元"}]},
    )


@pytest.fixture(scope="package")
def models(tmp_path_factory):
    """bot.zici, and strict.zici, which rejects every text that it was not trained on."""
    folder = tmp_path_factory.mktemp("模型 一号")
    model = zici.train(training_data(), settings={"min_steps": 150})
    model.threshold = 0.5
    model.save(folder / "bot.zici")
    model.threshold = 1
    model.save(folder / "strict.zici")
    return folder


@pytest.fixture(scope="package")
def model(models):
    return zici.load(models / "bot.zici")


@pytest.fixture(scope="package")
def server(models, tmp_path_factory):
    """One worker and no token."""
    options = "--allow-host=nlu.example", "--allow-origin=https://app.example"
    with serving(models / "bot.zici", tmp_path_factory.mktemp("open"), *options) as server:
        yield server


@pytest.fixture(scope="package")
def guarded(models, tmp_path_factory):
    """Two workers and a token."""
    folder = tmp_path_factory.mktemp("guarded")
    with serving(models / "bot.zici", folder, token=TOKEN, workers=2) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def opened(browser, **options):
    """`page.requested` lists its URLs. A script's error, or an injected script, fails the test."""
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(**{"locale": "en", **options}, permissions=permissions) as context:
        page, errors = context.new_page(), []
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors
        assert page.evaluate("window.ran") is None
        assert page.locator("img").count() == 0


@pytest.fixture
def page(browser):
    with opened(browser) as page:
        yield page
