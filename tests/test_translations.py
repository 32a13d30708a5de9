"""A Chinese page keeps its English one's code, names, links and structure."""

import re
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tests.manual import SHOWN_VALUE, blocks, prose

DOCS = ROOT / "docs"


def code(page):
    """Comments are translated, but for those that show a value."""
    return [
        (language, file, re.sub(r" +# .*", "", text), SHOWN_VALUE.findall(text))
        for language, file, text in blocks(page)
    ]


def structure(page):
    """Each heading's level, each list item, and each table row's width, in order."""
    marks = re.findall(r"^(?:#+ |- |\d+\. |\|.*)", re.sub(r"`.*?`", "", prose(page)), re.MULTILINE)
    return [mark.count("|") or mark for mark in marks]


def names(page):
    return set(re.findall(r"`([^`\n]+)`", prose(page)))


def limits(page):
    """The numbers that are large enough to be written in digits in both languages."""
    return set(re.findall(r"\d[\d,]*\d", re.sub(r"`.*?`|\]\(.*?\)", "", prose(page))))


def links(page):
    paths = re.findall(r"\]\(([^)#]+)", re.sub(r"`.*?`", "", prose(page)))
    return {Path(path).name for path in paths}


@pytest.mark.parametrize("aspect", [code, structure, names, limits, links])
@pytest.mark.parametrize("name", sorted(page.name for page in DOCS.glob("zh/*.md")))
def test_both_languages_agree(name, aspect):
    assert aspect(DOCS / "zh" / name) == aspect(DOCS / name)
