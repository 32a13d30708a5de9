"""The manual's examples run, the options that it names exist, and its links lead somewhere."""

import ast
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import zici
from tests.helpers import EXAMPLE, ROOT
from tests.server.process import serving
from zici.cli import app
from zici.formats import writing

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
NOT_RUN = re.compile(
    r"^\S*(pip|docker|hf|git) |scripts/"  # These install or download.
    r"|--arch bert|--teacher|encoder="  # An encoder is a download; see test_bert.py.
    r"|-m benchmarks|benchmarks/models"  # These need public data.
    r"|--ray |import ray"  # test_ray.py runs these on its own cluster.
)
ADDRESS = "localhost:5005"
COMMANDS = typer.main.get_command(app).commands
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def statements(script):
    """A line each, but for loops and continued lines."""
    return re.findall(r"^.*; do\n(?s:.*?)^done.*|^.+", script.replace("\\\n", ""), re.MULTILINE)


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


def run_python(code, names):
    """A comment under the last line is that line's value."""
    exec(code, names)
    if shown := re.search(r"^(.*)\n# (.*)\n\Z", code, re.MULTILINE):
        assert eval(shown[1], names) == ast.literal_eval(shown[2])


def run_shell(script, folder):
    """Plain commands run in this process, which is quicker. Servers take a free loopback port."""
    variables, server = {}, None
    with ExitStack() as servers:

        def serve(model, *options):
            folder.mkdir()
            options = [option.replace("0.0.0.0", "127.0.0.1") for option in options]
            token = variables.get("ZICI_TOKEN")
            started = serving(Path(model).resolve(), folder, *options, token=token)
            return servers.enter_context(started)

        for statement in statements(script):
            words = shlex.split(statement, comments=True)
            while words and (words[0] == "export" or "=" in words[0]):
                name, _, value = words.pop(0).partition("=")
                variables[name] = value
            if not words or NOT_RUN.search(statement):
                continue
            if words[:2] == ["zici", "serve"]:
                server = serve(*(word for word in words[2:] if word != "&"))
            elif words[0] == "zici" and not {"|", ">"} & set(words):
                result = CliRunner().invoke(app, words[1:], catch_exceptions=False)
                assert result.exit_code == 0, f"{statement}\n{result.output}"
            else:
                if "curl" in words:
                    assert ADDRESS in statement, "a test asks no server but its own"
                    server = server or serve("bot.zici")
                    statement = statement.replace(ADDRESS, f"127.0.0.1:{server.port}")
                run_bash(statement, variables)


def run_bash(statement, variables):
    if os.name != "posix" or not shutil.which("curl"):
        pytest.skip("needs bash and curl")
    start = f"""
        set -euo pipefail
        zici() {{ {shlex.quote(sys.executable)} -m zici "$@"; }}
        curl() {{ command curl --fail --noproxy '*' "$@"; }}
    """
    done = subprocess.run(
        ["bash", "-c", start + statement], env=os.environ | variables, capture_output=True
    )
    assert done.returncode == 0, f"{statement}\n{done.stderr.decode()}"


@each_page
def test_examples_run(page, users_files, quick_training, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(users_files, tmp_path / "user"))
    # The page on commands speaks of a smart home's model.
    model = ROOT / "tests/saved/format-1.zici" if page.stem == "commands" else "bot.zici"
    names = {"__name__": __name__, "zici": zici, "model": zici.load(model), "names": ["张三"]}
    for number, (language, code) in enumerate(blocks(page)):
        if language == "python" and not NOT_RUN.search(code):
            run_python(code, names)
        elif named := re.match(r"# (\S+\.yml)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")
        elif language == "sh":
            run_shell(code, tmp_path / f"server{number}")
    if page.stem == "python":
        assert names["scores"].overall_accuracy > 0.7


def test_the_readme_shows_what_parse_prints(assistant_model):
    [shown] = [code for language, code in blocks(ROOT / "README.md") if language == "json"]
    shown = json.loads(shown.replace(", ...", ""))
    real = assistant_model.parse(shown["text"]).to_dict()
    assert (list(shown), shown["intent"]) == (list(real), real["intent"])
    assert shown["slots"][0] | {"confidence": 0} == real["slots"][0] | {"confidence": 0}


def options_of(*commands):
    parameters = [parameter for command in commands for parameter in command.params]
    return {"--help"}.union(*(p.opts + p.secondary_opts for p in parameters))


def options_in(*files):
    return {name for f in files for name in re.findall(r'"(--[\w-]+)"', f.read_text("utf-8"))}


@each_page
def test_named_options_exist(page):
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("scripts/*.py")]
    any_option = options_of(*COMMANDS.values()) | options_in(*scripts)
    shell = [code for language, code in blocks(page) if language in ("sh", "")]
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


@each_page
def test_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\(docs/([\w-]+\.md)", prose(ROOT / "README.md"))
    assert set(linked) == {page.name for page in (ROOT / "docs").glob("*.md")}
