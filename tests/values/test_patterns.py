"""Patterns as people write them."""

import re

import pytest

from zici.text.script import current_script
from zici.values.pattern_syntax import from_python
from zici.values.patterns import compile_pattern, pattern_problem


def matches(pattern, text):
    assert pattern_problem(pattern) is None
    folding = current_script().folding
    found = compile_pattern(pattern, folding).finditer(text.translate(folding))
    return [text[match.start() : match.end()] for match in found]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"[\u4e00-\u9fa5]+", "ab張三1", ["張三"]),
        (r"[^\u4e00-\u9fa5]+", "ab张三1", ["ab", "1"]),
        (r"\u8aaa|\U0001F600", "說说😀", ["說", "说", "😀"]),
        (r"[\u3000-\u303f]+", "a、。b", ["、。"]),
        (r"[Ａ-Ｃ]+", "abＣd", ["abＣ"]),
        (r"（\d）\。", "(1)。", ["(1)。"]),
        (r"a\d{,3}", "a a12345", ["a", "a123"]),
        (r"\d\Z", "12", ["2"]),
        (r"a\{,3}|[{,3}]x|\Qb{,3}（\E", "a{,3} ,x b{,3}(", ["a{,3}", ",x", "b{,3}("]),
        (r"\\u4e00", r"一\u4e00", [r"\u4e00"]),
        (r"[[:digit:]\p{Han}-]+|\x{61}|[]z]", "1-一a]", ["1-一", "a", "]"]),
        (r"\w+", "ab张三", ["ab"]),
        (r"\bKC\d{2}\b", "查KC12的KC123", ["KC12"]),
    ],
)
def test_syntax(pattern, text, expected):
    assert matches(pattern, text) == expected


@pytest.mark.parametrize(
    "pattern", [r"\w+", r"\W+", r"[\w-]{2,}", r"[^\W\d_]+", r"[\W\d]+", r"\\w", r"(?a)\w+"]
)
def test_a_pattern_from_python_matches_what_python_does(pattern):
    text, translated = r"ask张三-12_、\w 了", from_python(pattern)
    assert matches(translated, text) == re.findall(pattern, text)
    if "(?a)" not in pattern:
        assert from_python(translated) == translated
        assert re.findall(translated, text) == re.findall(pattern, text)


@pytest.mark.parametrize("pattern", [r"\u4e", r"\UFFFFFFFF", "[a", "(?<=a)b", r"\C"])
def test_what_cannot_run_is_named(pattern):
    assert pattern_problem(pattern)
