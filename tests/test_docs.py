"""The manual's examples run, the options that it names exist, and its links lead somewhere."""

import inspect
import json
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest
import typer

import zici
from tests.helpers import EXAMPLE, ROOT
from tests.manual import NOT_RUN, blocks, is_part, prose, run_python, run_shell, statements
from zici.cli import app
from zici.formats import writing

ENGLISH = sorted((ROOT / "docs").glob("*.md"))
CHINESE = sorted((ROOT / "docs/zh").glob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *ENGLISH, *CHINESE]
COMMANDS = typer.main.get_command(app).commands


def each(pages):
    ids = [f"zh-{page.name}" if page in CHINESE else page.name for page in pages]
    return pytest.mark.parametrize("page", pages, ids=ids)


@pytest.fixture(scope="module")
def users_files(assistant_data, assistant_path, tmp_path_factory):
    """Every file that the examples take for granted."""
    from openpyxl import Workbook

    folder = tmp_path_factory.mktemp("user")
    shutil.copytree(EXAMPLE.parent, folder / "examples")
    shutil.copy(EXAMPLE / "slots.json", folder)
    few = assistant_data.with_utterances(zici.read(EXAMPLE / "test.jsonl").utterances[::5])
    for data, format, names in [
        (assistant_data, "rasa", ["my-rasa-project/data/nlu.yml", "data/nlu.yml"]),
        (few, "rasa", ["test.yml"]),
        (few, "jsonl", ["train.jsonl", "dev.jsonl", "test.jsonl", "export.json"]),
        (few, "csv", ["chats.csv"]),
    ]:
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(writing.render(data, format)[0], encoding="utf-8")
    book = Workbook()
    for row in [("文本", "意图"), *((u.text, u.intent) for u in few)]:
        book.active.append(row)
    for name in "标注.xlsx", "测试.xlsx":
        book.save(folder / name)
    (folder / "models").mkdir()
    for name in "bot.zici", "old.zici", "new.zici", "models/v1.zici":
        shutil.copy(assistant_path, folder / name)
    for name, content in {
        "texts.txt": "打开台灯\n",
        "contacts.txt": "张三\n",
        "lists.yml": "synonyms: {上海: [魔都]}\n",
        "tweets.csv": "text,label\ngood day,joy\nbad day,anger\n",
        "vectors.txt": "good 1 0\nbad 0 1\n",
    }.items():
        (folder / name).write_text(content, encoding="utf-8")
    return folder


@pytest.fixture
def quick_training(assistant_path, monkeypatch):
    """Default training gives the shared model. Any other is real, for one epoch."""
    train = zici.train
    defaults = {name: p.default for name, p in inspect.signature(train).parameters.items()}

    def quick(data, settings=None, progress=False, **options):
        is_default = all(value == defaults[name] for name, value in options.items())
        if is_default and not settings and not data.has_several_labels:
            return zici.load(assistant_path)
        return train(data, settings=(settings or {}) | {"epochs": 1}, **options)

    monkeypatch.setattr(zici, "train", quick)


# The tutorial has its own test, and a Chinese page has its English one's code.
@each([page for page in PAGES if page.stem != "tutorial" and page not in CHINESE])
def test_examples_run(page, users_files, quick_training, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(users_files, tmp_path / "user"))
    # The page on commands speaks of a smart home's model.
    model = ROOT / "tests/saved/format-1.zici" if page.stem == "commands" else "bot.zici"
    names = {"__name__": __name__, "zici": zici, "model": zici.load(model), "names": ["张三"]}
    for number, (language, _, code) in enumerate(blocks(page)):
        if language == "python" and not NOT_RUN.search(code):
            run_python(code, names)
        elif named := re.match(r"# (\S+\.yml)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            run_shell(code, tmp_path / f"server{number}")
    if page.stem == "python":
        assert names["scores"].overall_accuracy > 0.7


def test_the_readme_shows_what_parse_prints(assistant_model):
    [shown] = [json.loads(b.code) for b in blocks(ROOT / "README.md") if b.language == "json"]
    assert is_part(shown, json.loads(assistant_model.parse(shown["text"]).to_json()))


def test_the_readmes_figures_are_those_of_the_tables():
    def figures(*names):
        text = "".join(prose(ROOT / name) for name in names)
        return set(re.findall(r"\d+\.\d+", re.sub(r"Python 3.*", "", text)))

    assert figures("README.md") <= figures("docs/benchmarks.md", "docs/measurements.md")
    assert set() < figures("README.zh.md") <= figures("README.md")


def options_of(*commands):
    parameters = [parameter for command in commands for parameter in command.params]
    return {"--help"}.union(*(p.opts + p.secondary_opts for p in parameters))


def options_in(*files):
    return {name for f in files for name in re.findall(r'"(--[\w-]+)"', f.read_text("utf-8"))}


@each(PAGES)
def test_named_options_exist(page):
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("scripts/*.py")]
    any_option = options_of(*COMMANDS.values()) | options_in(*scripts)
    shell = [code for language, _, code in blocks(page) if language in ("sh", "")]
    for code in [*re.findall(r"`([^`\n]+)`", prose(page)), *statements("".join(shell))]:
        code = re.split(r" \| | #", code)[0]
        if command := re.match(r"(?:\w+=\S+ )?zici ([a-z][a-z-]*)", code):
            assert command[1] in COMMANDS, code
            known = options_of(COMMANDS[command[1]])
        elif script := re.search(r"(benchmarks|scripts)[./](\w+)(\.py)? ", code):
            path = ROOT / script[1] / script[2]
            source = path / "__main__.py" if path.is_dir() else path.with_suffix(".py")
            known = options_in(source, ROOT / "benchmarks/options.py")
        elif code.startswith("-") or code.partition(" ")[0] in COMMANDS:
            known = any_option
        else:
            continue
        assert set(re.findall(r"(?<!\S)(--[a-z][\w-]*|-[io]\b)", code)) <= known, code


@each(PAGES)
def test_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readmes_lead_to_every_page():
    for readme, pages in ("README.md", ENGLISH), ("README.zh.md", CHINESE):
        linked = re.findall(r"\((docs/[\w/-]+\.md)", prose(ROOT / readme))
        assert {ROOT / path for path in linked} >= set(pages)


def test_the_table_of_types_shows_what_resolves():
    rows = re.findall(
        r"^\| `(\w+)` \| (.*) \| (`.*) \|$", prose(ROOT / "docs/resolved-values.md"), re.M
    )
    now = datetime(2026, 3, 11, 10, 20)
    assert rows
    for kind, texts, shown in rows:
        values = list(map(json.loads, re.findall(r"`(.*?)`", shown)))
        resolved = [zici.resolve(kind, text, reference_time=now) for text in texts.split(", ")]
        assert resolved == (values * len(resolved) if len(values) == 1 else values), texts
