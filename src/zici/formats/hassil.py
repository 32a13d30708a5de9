"""Home Assistant's sentence templates, as YAML or as the JSON of home-assistant-intents."""

import json

from zici.errors import DataError, needs_extra
from zici.formats.reading import Reading
from zici.io import yaml_file
from zici.io.source import Source
from zici.io.yaml_file import Node
from zici.templates.library import (
    Block,
    Context,
    Entry,
    Library,
    Range,
    Scope,
    SlotList,
    Wildcard,
    Written,
)

with needs_extra("train"):
    from zici.templates.compiling import checked_range

_KEYS = "language", "intents", "lists", "expansion_rules", "skip_words", "settings", "responses"
_FRACTIONS = {"halves": (0.5,), "tenths": tuple(n / 10 for n in range(1, 10))}


def read(file: Source, reading: Reading) -> None:
    library = reading.templates = reading.templates or Library()
    for document in yaml_file.documents(file):
        fields = document.fields()
        for key, node in fields.items():
            if key not in _KEYS:
                raise DataError(f"{node.place}: {key!r} is not one of {', '.join(_KEYS)}")
        _add_to_scope(library.scope, fields)
        library.skip_words += [word.string() for word in _items(fields.get("skip_words"))]
        language = fields["language"].string() if "language" in fields else None
        for intent, node in _mapping(fields.get("intents")).items():
            for block in node.field("data").items():
                library.blocks.append(_block(intent.strip(), block, language, reading))


def _block(intent: str, node: Node, language: str | None, reading: Reading) -> Block:
    fields = node.fields()
    sentences = [_written(sentence) for sentence in _items(node.field("sentences"))]
    requires, excludes = (
        _context(fields.get(f"{key}_context")) for key in ("requires", "excludes")
    )
    if domains := _items(fields.get("name_domains")):
        requires["domain"] = [domain.string() for domain in domains]
    for name in _mapping(fields.get("slots")):
        reading.note(node.place, f"left out the fixed slot {name!r}, as a slot must be said")
    block = Block(intent, sentences, Scope(), requires, excludes, language)
    _add_to_scope(block.scope, fields)
    return block


def _add_to_scope(scope: Scope, fields: dict[str, Node]) -> None:
    """As in Home Assistant, a later file replaces a rule, and adds to a list's values."""
    for name, node in _mapping(fields.get("expansion_rules")).items():
        scope.rules[name] = _written(node)
    for name, node in _mapping(fields.get("lists")).items():
        old, new = scope.lists.get(name), _list(node)
        scope.lists[name] = old + new if isinstance(old, list) and isinstance(new, list) else new


def _list(node: Node) -> SlotList:
    fields = {"values": node} if isinstance(node.value, list) else node.fields()
    if "values" in fields:
        entries = map(_entry, fields["values"].items())
        return [entry for entry in entries if entry.said.text.strip()]
    if "range" in fields:
        return _range(fields["range"])
    if _flag(fields.get("wildcard"), default=False):
        return Wildcard()
    raise DataError(f"{node.place}: a list needs `values`, a `range` or `wildcard: true`")


def _entry(node: Node) -> Entry:
    if isinstance(node.value, str):
        return Entry(_written(node))
    fields = node.fields()
    out = fields["out"].value if "out" in fields else None
    if not isinstance(out, str | None):  # A slot's value is text, so a structure becomes JSON.
        out = json.dumps(fields["out"].plain(), ensure_ascii=False)
    return Entry(_written(node.field("in")), out or None, _context(fields.get("context")))


def _range(node: Node) -> Range:
    fields = node.fields()
    step = _whole(fields["step"]) if "step" in fields else 1
    fractions = fields["fractions"].string() if "fractions" in fields else None
    if fractions and fractions not in _FRACTIONS:
        raise DataError(f"{fields['fractions'].place}: fractions are halves or tenths")
    return Range(
        checked_range(_whole(node.field("from")), _whole(node.field("to")), step, node.place),
        _FRACTIONS.get(fractions or "", ()),
        digits=_flag(fields.get("digits"), default=True),
        words=_flag(fields.get("words"), default=True),
        is_percentage="type" in fields and fields["type"].string() == "percentage",
        is_multiplied="multiplier" in fields and fields["multiplier"].plain() != 1,
    )


def _whole(node: Node) -> int:
    try:
        return int(node.string())
    except ValueError:
        raise DataError(f"{node.place}: expected a whole number") from None


def _flag(node: Node | None, default: bool) -> bool:
    return default if node is None else node.string().lower() in ("true", "yes", "on")


def _written(node: Node) -> Written:
    return Written(node.string(), node.place)


def _context(node: Node | None) -> Context:
    return {key: value.plain() for key, value in _mapping(node).items()}


def _mapping(node: Node | None) -> dict[str, Node]:
    return node.mapping() if node else {}


def _items(node: Node | None) -> list[Node]:
    """One text may stand for a list of it."""
    if node and isinstance(node.value, str) and node.plain() is not None:
        return [node]
    return node.items() if node else []
