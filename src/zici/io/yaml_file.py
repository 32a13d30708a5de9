"""YAML with line numbers, every scalar a string (`no`, `010`, `1.50`), and limits."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from zici.errors import DataError
from zici.io.source import Source

MAX_DEPTH = 64
MAX_ALIASED_SIZE = 1_000_000
"""The most that a file's aliases may stand for, in characters and nodes."""

NEEDS_ESCAPE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    file: str
    line: int
    style: str = ""
    """A scalar's: nothing if plain, else a quote mark, `|` or `>`."""
    wrapped: bool = False
    """Whether a scalar runs over several lines."""
    size: int = 1
    depth: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def string(self) -> str:
        if not isinstance(self.value, str):
            raise DataError(f"{self.place}: expected text; quote it if it has brackets or a colon")
        return self.value

    def items(self) -> "list[Node]":
        if not isinstance(self.value, list) and not self._is_null():
            raise DataError(f"{self.place}: expected a list, each item after '- '")
        return self.value if isinstance(self.value, list) else []

    def mapping(self) -> "dict[str, Node]":
        if not isinstance(self.value, dict) and not self._is_null():
            raise DataError(f"{self.place}: expected 'key: value'")
        return self.value if isinstance(self.value, dict) else {}

    def fields(self) -> "dict[str, Node]":
        """A mapping whose keys are a format's own words, in whatever letter case."""
        return {key.strip().lower(): node for key, node in self.mapping().items()}

    def field(self, key: str) -> "Node":
        if (node := self.fields().get(key)) is None:
            raise DataError(f"{self.place}: {key!r} is missing")
        return node

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return self.value if isinstance(self.value, str) else [node.plain() for node in self.value]

    def _is_null(self) -> bool:
        return not self.style and self.value in ("", "~", "null")


def documents(file: Source) -> list[Node]:
    try:
        return _Composer(file).documents()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DataError(f"{file.name}:{line}: not valid YAML: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        line = file.text.encode().count(10, 0, error.position) + 1
        raise DataError(f"{file.name}:{line}: not valid YAML: {error.reason}") from error


def quoted(text: str) -> str:
    """A scalar that is this string in YAML 1.1 and 1.2 alike."""
    if re.fullmatch(r"[^\W\d_][\w/.+-]*", text) and not re.fullmatch(
        r"y|n|yes|no|on|off|true|false|null", text, re.I
    ):
        return text
    return NEEDS_ESCAPE.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(text, ensure_ascii=False))


def flow(value: Any) -> str:
    """Nested lists and mappings on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{quoted(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    return quoted(value) if isinstance(value, str) else json.dumps(value)


class _Composer:
    """Builds nodes from the parser's events, since PyYAML's own composer has no limits."""

    def __init__(self, file: Source) -> None:
        self._name = file.name
        self._events: Iterator[Any] = yaml.parse(file.text, yaml.CBaseLoader)
        self._anchors: dict[str, Node] = {}
        self._aliased_size = 0

    def documents(self) -> list[Node]:
        return [self._node(e, 0) for e in self._events if isinstance(e, yaml.NodeEvent)]

    def _node(self, event: Any, depth: int) -> Node:
        node = Node("", self._name, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor, node.place, depth)
        _limit_depth(depth, node.place)
        if isinstance(event, yaml.ScalarEvent):
            node.value, node.style = event.value, event.style or ""
            node.wrapped = bool(event.end_mark and event.end_mark.line >= node.line)
            node.size += len(event.value)
        else:
            children = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                children.append(self._node(inner, depth + 1))
            node.size += sum(child.size for child in children)
            node.depth = 1 + max((child.depth for child in children), default=0)
            node.value = (
                _paired(children) if isinstance(event, yaml.MappingStartEvent) else children
            )
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str | None, place: str, depth: int) -> Node:
        if anchor not in self._anchors:
            raise DataError(f"{place}: *{anchor} names no anchor; quote text that starts with *")
        node = self._anchors[anchor]
        _limit_depth(depth + node.depth, place)
        self._aliased_size += node.size
        if self._aliased_size > MAX_ALIASED_SIZE:
            raise DataError(
                f"{place}: aliases expand past the limit of {MAX_ALIASED_SIZE:,} characters"
            )
        return node


def _limit_depth(depth: int, place: str) -> None:
    if depth > MAX_DEPTH:
        raise DataError(f"{place}: the YAML nests past the limit of {MAX_DEPTH} levels")


def _paired(children: list[Node]) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, node in zip(children[::2], children[1::2], strict=True):
        if key.string() == "<<" and not key.style:
            for base in reversed(node.value if isinstance(node.value, list) else [node]):
                merged |= base.mapping()
        elif key.string() in own:
            raise DataError(f"{key.place}: the key {key.value!r} is repeated")
        else:
            own[key.string()] = node
    return merged | own
