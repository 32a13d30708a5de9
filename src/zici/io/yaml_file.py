"""YAML with line numbers, every scalar a string (`no`, `010`, `1.50`), and limits."""

import json
import re
from dataclasses import dataclass
from typing import Any

import yaml

from zici.errors import DataError
from zici.io.source import Source

MAX_DEPTH = 64
MAX_ALIASED_SIZE = 1_000_000
"""The most that a file's aliases may stand for, in characters and nodes."""

NEEDS_ESCAPE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_TYPED = re.compile(
    r"true|True|TRUE|false|False|FALSE|-?(0|[1-9]\d{0,17})(\.\d+)?([eE][-+]?\d\d?)?", re.ASCII
)


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    file: str
    line: int
    style: str = ""
    """A scalar's: nothing if plain, else a quote mark, `|` or `>`."""
    wrapped: bool = False
    """Whether a scalar runs over several lines."""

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
        """As JSON, with YAML 1.2's numbers, booleans and nulls. A `text` is always a string."""
        if isinstance(self.value, dict):
            return {
                key: node.value if key == "text" and type(node.value) is str else node.plain()
                for key, node in self.value.items()
            }
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        if not self.style and _TYPED.fullmatch(self.value):
            return json.loads(self.value.lower())
        return None if self._is_null() else self.value

    def _is_null(self) -> bool:
        return not self.style and self.value in ("", "~", "null")


def documents(file: Source) -> list[Node]:
    try:
        reader = _Reader(file.name)
        return [reader.node(root) for root in yaml.compose_all(file.text, yaml.CBaseLoader)]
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


class _Reader:
    """Gives PyYAML's nodes their file's name, and keeps to the limits as aliases are followed."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._seen: set[yaml.Node] = set()
        self._aliased_size = 0

    def node(self, raw: Any, depth: int = 0) -> Node:
        node = Node("", self._name, raw.start_mark.line + 1)
        if raw in self._seen:
            self._aliased_size += 1 + len(raw.value)
        self._seen.add(raw)
        if self._aliased_size > MAX_ALIASED_SIZE:
            limit = f"the limit of {MAX_ALIASED_SIZE:,} characters"
            raise DataError(f"{node.place}: aliases expand past {limit}")
        if depth > MAX_DEPTH:
            raise DataError(f"{node.place}: the YAML nests past the limit of {MAX_DEPTH} levels")
        if raw.id == "scalar":
            node.value, node.style = raw.value, raw.style or ""
            node.wrapped = raw.end_mark.line >= node.line
        elif raw.id == "sequence":
            node.value = [self.node(item, depth + 1) for item in raw.value]
        else:
            node.value = _paired([self.node(n, depth + 1) for pair in raw.value for n in pair])
        return node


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
