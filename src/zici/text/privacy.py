"""The runs of a text that a model file must not keep: long numbers, codes and e-mail addresses."""

import re
from hashlib import blake2b

_DIGIT = r"[\d零〇○一幺二两兩三四五六七八九壹贰貳叁參肆伍陆陸柒捌玖洞拐勾]"
_LETTER = "a-zA-Zａ-ｚＡ-Ｚ"
_SEPARATOR = r"[-\s.,/_()·、，．－—–（）\u200b-\u200f\u2060\ufeff]"
_IN_ADDRESS = rf"[{_LETTER}\d._%+-]"
_PRIVATE = [
    re.compile(rf"{_DIGIT}(?:{_SEPARATOR}{{0,3}}{_DIGIT}){{4,}}"),
    # Six or more letters and digits, of which three are digits: KC2048, x7k9m2.
    re.compile(
        rf"(?<![{_LETTER}\d])(?=(?:[{_LETTER}]*+\d){{3}})[{_LETTER}\d]{{6,}}",
    ),
    re.compile(rf"(?<!{_IN_ADDRESS}){_IN_ADDRESS}++[@＠]{_IN_ADDRESS}+"),
]
_ANY_DIGIT, _ANY_LETTER = re.compile(_DIGIT), re.compile(f"[{_LETTER}]")
_MAY_BE_PRIVATE = re.compile(f"{_DIGIT[:-1]}@＠]").search


def private_spans(text: str) -> list[tuple[int, int]]:
    """Five or more digits, written or spoken, and codes and e-mail addresses. They may overlap."""
    if not _MAY_BE_PRIVATE(text):
        return []
    return [run.span() for kind in _PRIVATE for run in kind.finditer(text)]


def has_private(text: str) -> bool:
    return any(kind.search(text) for kind in _PRIVATE)


def masked(text: str) -> str:
    """As long as the text, with each private run's digits as 0 and its letters as x."""
    if not (spans := private_spans(text)):
        return text
    characters = list(text)
    for start, end in spans:
        characters[start:end] = _ANY_LETTER.sub("x", without_digits(text[start:end]))
    return "".join(characters)


def without_digits(text: str) -> str:
    return _ANY_DIGIT.sub("0", text)


def fingerprint(key: str) -> int:
    """Lets a text be recognised without being kept. Mask it first: numbers can all be tried."""
    return int.from_bytes(blake2b(key.encode(), digest_size=6).digest())
