from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from zici.cli.check import check as check_command
from zici.data.utterance import Dataset, Slot, Utterance
from zici.evaluation.checks import check, summary
from zici.formats import read
from zici.formats.rasa import markup

CITIES = ["北京", "上海", "广州", "深圳", "LA"]


def example(marked, intent="ride", source="new:1"):
    text, slots = markup.parse(marked, source)
    return Utterance(text, intent, tuple(slots), source=source)


CLEAN = [example(f"去[{city}](city)", source=f"clean:{i}") for i, city in enumerate(CITIES, 1)]


def found(*added, test=None):
    return [(f.severity, f.kind, f.source) for f in check(Dataset([*CLEAN, *added]), test)]


@pytest.mark.parametrize(
    "added",
    [
        [],
        [example("好的[微笑][玫瑰]"), example("[笑]（真的）"), example("PLAN B")],
        [example("去[北京南站](city)")],
        [example("北京有多大", "out_of_scope")],
        [example(f"{who}想吃北京烤鸭") for who in "我你他"],
    ],
)
def test_sound_data_has_no_findings(added):
    assert found(*added) == []


@pytest.mark.parametrize(
    ("added", "severity", "kind"),
    [
        (example("去[北京](city)"), "warning", "duplicate"),
        (example("[去北京](city)"), "warning", "slot-conflict"),
        (example("从上海去[杭州](city)"), "warning", "unmarked-value"),
        (example("去[ 杭州](city)"), "warning", "spaced-span"),
        (example("去[杭州]（city）"), "error", "near-markup"),
        (example("去【杭州】(city)"), "error", "near-markup"),
        (example("去[杭州]玩(city)"), "error", "near-markup"),
        (example("去杭州(city)"), "error", "near-markup"),
        (example('去[杭州] {"entity": "city"}'), "error", "near-markup"),
        (example("去[杭州] (town)"), "warning", "near-markup"),
        (example("你好", "greet"), "warning", "rare-intent"),
        (example("坐[高铁](by)"), "warning", "rare-slot"),
        (example("走吧", "Ride."), "warning", "similar-labels"),
        (
            replace(example("去杭州吧"), slots=(Slot("city", 2, 4, "杭州"),)),
            "warning",
            "shifted-span",
        ),
    ],
)
def test_each_mistake_is_found_at_its_line(added, severity, kind):
    assert found(added) == [(severity, kind, "new:1")]


def test_a_conflict_names_both_places():
    first = check(Dataset([*CLEAN, example("去[上海](city)", "fly")]))[0]
    assert str(first) == "new:1: error: '去上海' is 'fly' here, and 'ride' at clean:2 [conflict]"


def test_against_test_data():
    test = Dataset(
        [
            example("去北京", source="t:1"),
            example("你好", "greet", "t:2"),
            example("恐龙", "out_of_scope"),
        ]
    )
    assert found(test=test) == [
        ("warning", "test-in-train", "t:1"),
        ("warning", "untrained-label", "t:2"),
    ]


def test_lists(tmp_path):
    file = tmp_path / "lists.yml"
    file.write_text("values:\n  town: [a]\npatterns:\n  city: ['(?<=a)b', '\\bA\\d+']\n")
    findings = check(read(file).with_utterances(CLEAN))
    assert [(f.kind, f.source) for f in findings] == [
        ("unused-list", f"{file}:2"),
        ("bad-regex", f"{file}:4"),
    ]


def test_the_summary_caps_each_kind_and_starts_with_errors():
    lines = list(summary(check(Dataset([*CLEAN * 3, example("去[杭州]（city）")])), limit=2))
    assert [": error: " in line for line in lines] == [True, False, False, False]
    assert lines[-1].startswith("... and 8 more [duplicate]")


@pytest.mark.parametrize(("last", "status"), [("greet", 0), ("bye", 1)])
def test_the_command_fails_on_errors_only(tmp_path, last, status):
    app = typer.Typer()
    app.command()(check_command)
    file = tmp_path / "a.csv"
    file.write_text(f"text,intent\nhi,greet\nto [LA](city),ride\nhi,{last}\n")
    result = CliRunner().invoke(app, [str(file), "--test", str(file)])
    assert result.exit_code == status
    for said in "examples: 3", "1  ride", "1  city", "[test-in-train]", f"errors: {status}":
        assert said in result.stdout
