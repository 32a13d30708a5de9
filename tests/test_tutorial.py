"""The tutorial is followed from its own text, in an empty folder, with real training."""

import csv
import json
import re
from pathlib import Path

import zici
from tests.helpers import ROOT
from tests.manual import blocks, is_part, run_python, run_shell


def fill_in(sheet, shown):
    """Edits the rows that the page shows, and leaves the others as `suggest` wrote them."""
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    for edit in csv.DictReader(shown.splitlines()):
        row = rows[re.sub(r"\[(.*?)\]\(\w+\)", r"\1", edit["text"])]
        row.update(edit)
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerows(rows.values())


def test_the_tutorial_leads_from_a_spreadsheet_to_a_better_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed, result = "", None
    for number, (language, file, code) in enumerate(blocks(ROOT / "docs/tutorial.md")):
        if file and Path(file).exists():
            fill_in(Path(file), code)
        elif file:
            Path(file).write_text(code, encoding="utf-8")
        elif language == "python":
            run_python(code, {})
        elif language == "sh":
            printed = run_shell(code, tmp_path / f"server{number}")
            if "curl" in code:
                assert json.loads(printed) == result
        elif language == "json":
            result = json.loads(printed)
            assert is_part(json.loads(code), result), printed

    assert len(zici.read("feeder.csv")) == 30
    assert len(zici.read("picks.csv")) == 10
    test = zici.read("test.csv")
    trained_on = zici.read("feeder.csv", "picks.csv")
    assert not {u.text for u in test} & {u.text for u in trained_on}
    assert zici.evaluate(zici.load("v2.zici"), test).right >= 0.75
    assert "给咪咪拍张照片" in Path("report.html").read_text("utf-8")
