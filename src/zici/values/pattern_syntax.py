"""Regular expressions as people write them, put into the syntax of RE2."""

import re
import sys
from collections.abc import Sequence

_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{2}|[xpP]\{[^}]*\}|.)"
_POSIX_CLASS = r"\[:\^?[a-z]+:\]"
_TOKEN = re.compile(
    rf"\\Q.*?(?:\\E|\Z)|\[\^?+\]?+(?:{_POSIX_CLASS}|\\.|[^\]\\])*+\]"
    rf"|\(\?P?<\w+>|\{{,[0-9]+\}}|{_ESCAPE}|.",
    re.DOTALL,
)
_CLASS_ITEM = re.compile(
    rf"{_POSIX_CLASS}|\\[dDsSwW]|\\[pP](?:\{{[^}}]*\}}|.)|({_ESCAPE}|.)(?:-({_ESCAPE}|.))?",
    re.DOTALL,
)
_WIDEST_FOLDED_RANGE = 512  # A wider one, such as all that is not ASCII, would come to hold ASCII.

# Written so that Python reads them too, as a pattern may be converted back to Rasa's format.
_WORD = r"\u3400-\u9fff\w"
_NOT_WORD = r"\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\xff\u0180-\u2129\u212b-\u33ff\ua000-\U0010ffff"
_PYTHON_ALONE = {r"\w": f"[{_WORD}]", r"\W": f"[^{_WORD}]"}
_PYTHON_IN_CLASS = {r"\w": _WORD, r"\W": _NOT_WORD}
_ESCAPE_IN_CLASS = re.compile(rf"{re.escape(_WORD)}|\\.", re.DOTALL)


def from_python(pattern: str) -> str:
    r"""A pattern written for Python's `re`, where `\w` takes Han characters too."""
    if pattern.startswith("(?a)"):
        return pattern.removeprefix("(?a)")

    def translated(token: str) -> str:
        if token.startswith("["):
            return _ESCAPE_IN_CLASS.sub(lambda m: _PYTHON_IN_CLASS.get(m[0], m[0]), token)
        return _PYTHON_ALONE.get(token, token)

    return "".join(map(translated, _TOKEN.findall(pattern.removeprefix("(?u)"))))


def to_re2(pattern: str, folding: Sequence[int] = ()) -> str:
    r"""Adds `\u4e00`, `{,3}` and `\Z`. With a Script's `folding`, it matches folded text."""
    return "".join(_token(token, folding) for token in _TOKEN.findall(pattern))


def _token(token: str, folding: Sequence[int]) -> str:
    if token.startswith("{,"):
        return "{0" + token[1:]
    if token == r"\Z":
        return r"\z"
    if token.startswith(r"\Q"):
        return "".join(_escaped(_folded(ord(c), folding)) for c in token[2:].removesuffix(r"\E"))
    if token.startswith("[") and len(token) > 1:
        opening = "[^" if token.startswith("[^") else "["
        items = _CLASS_ITEM.finditer(token[len(opening) : -1])
        return opening + "".join(_class_item(item, folding) for item in items) + "]"
    code = _code_point(token)
    return token if code is None else _escaped(_folded(code, folding))


def _class_item(item: re.Match[str], folding: Sequence[int]) -> str:
    """A range keeps its ends, as folding them would make another range, and gains plain forms."""
    if item[1] is None:
        return item[0]
    ends = [end for end in item.groups() if end]
    codes = [_code_point(end) for end in ends]
    written = "-".join(
        end if code is None else _escaped(code) for end, code in zip(ends, codes, strict=True)
    )
    first, last = codes[0], codes[-1]
    if first is None or last is None or last - first > _WIDEST_FOLDED_RANGE:
        return r"\-" if written == "-" else written
    members = range(first, last + 1)
    plain = {_folded(code, folding) for code in members}.difference(members)
    return "".join(map(_escaped, sorted(plain))) + written


def _code_point(token: str) -> int | None:
    r"""Of a character outside ASCII or a `\u` escape. The rest is RE2's to read."""
    if token[:2] in (r"\u", r"\U") and len(token) > 2:
        return code if (code := int(token[2:], 16)) <= sys.maxunicode else None
    if len(token.removeprefix("\\")) == 1 and not token.isascii():  # Python lets 。 be escaped.
        return ord(token[-1])
    return None


def _folded(code: int, folding: Sequence[int]) -> int:
    return folding[code] if code < len(folding) else code


def _escaped(code: int) -> str:
    return rf"\x{{{code:x}}}"
