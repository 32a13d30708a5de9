"""Labelled sentences, drawn from the model-written frames in frames/."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import hassil
import rjieba
import yaml
from hassil import expression as ex

from scripts.backbone.word_lists import read_names, split_values
from zici import Slot, Utterance
from zici.values.resolve.sampling import sample

FRAMES = Path(__file__).parent / "frames"
_WEIGHTS = {"do": 9, "say": 3, "ask": 5, "complain": 3, "negative": 2}
_WEIGHTS |= {"forbid": 1, "state": 1, "report": 1}
_WRAPPER_WEIGHTS = {"request": 12, "forbid": 4, "state": 1, "report": 2}
_PADDED_SHARE, _PAUSED_SHARE = 0.25, 0.02
_TITLES = "song", "album", "film", "series", "book", "cartoon", "variety_show"
_NOVEL_TITLE_SHARE = 0.25
_NOVEL_SHARE = 0.1  # Of an open list's values, so that a slot is known by its context too.
_NAMES_LIST, _OPEN_LIST, _LONG_LIST = 40, 80, 600
_MADE_VALUES = 400
_KIN_SHARE = 0.3
_KIN = {
    "poi": ["shop", "place_kind", "company"],
    "city": ["foreign_city", "district", "province"],
    "contact_name": ["foreign_name", "person"],
    "person": ["foreign_name", "contact_name"],
    "place": ["poi", "city", "district"],
    "app": ["website", "game"],
    "dish": ["drink", "dish", "dish"],
    "calendar_event": ["activity"],
    "calendar_festival": ["festival"],
    "job_role": ["occupation"],
    "wild_animal": ["animal"],
    "education_course": ["school_subject"],
    "dining_restaurant": ["shop"],
}
"""The other lists that may fill a list's place."""


class Piece(NamedTuple):
    text: str
    slot: str | None = None
    kind: str | None = None
    """The list that it was drawn from."""


Pieces = list[Piece]


class Sentence(NamedTuple):
    utterance: Utterance
    act: str | None = None
    kinds: tuple[str | None, ...] = ()
    """Of its slots' values, where known."""
    topic: str | None = None


class Frames:
    def __init__(self, words: dict[str, list[str]], clauses: list[str], seed: int) -> None:
        """`words` are a dictionary's, by part of speech."""
        self._rng = rng = random.Random(seed)
        self.lists: dict[str, list[str]] = defaultdict(list)
        self._lists_used: dict[str, set[str]] = {}
        self._intents: dict[str, dict[str, list[Any]]] = {}
        for path in sorted(FRAMES.glob("*.yml")):
            self._read(yaml.load(path.read_bytes(), yaml.CBaseLoader))
        self.own_values = [value for values in self.lists.values() for value in values]
        for kind, its in read_names().items():
            self.lists[kind] = list(dict.fromkeys(self.lists[kind] + its))
        self.names = {kind: its for kind, its in self.lists.items() if len(its) >= _NAMES_LIST}
        nouns, names = words["n"], words["nz"] + words["i"] + words["l"]
        self._novel = lambda: "".join(rng.choices(rng.choice([nouns, names]), k=rng.choice([1, 2])))
        self._made: dict[str, Callable[[], str]] = {
            "number": lambda: sample("number", rng, rng.choice(["三", "2", "二十", "30", None])),
            "ordinal": lambda: sample("ordinal", rng),
            "percentage": lambda: sample("percentage", rng),
            "duration": lambda: sample("duration", rng),
            "date": lambda: sample("date", rng),
            "time": lambda: sample("time", rng),
            "money": lambda: sample("amount", rng, rng.choice(["五十块", "200元"])),
            "temperature": lambda: sample("amount", rng, rng.choice(["二十六度", "24度"])),
            "person": lambda: rng.choice(words["nr"]),
            "place": lambda: rng.choice(rng.choice([words["ns"], self.lists["poi"]])),
            "phone": lambda: f"1{rng.randrange(3 * 10**9, 10**10)}",
            "code": lambda: (
                rng.choice(["", "", "a", "sf", "mu"])
                + str(rng.randrange(10**3, 10 ** rng.randint(4, 12)))
            ),
            "noun": lambda: rng.choice(nouns),
            "clause": lambda: rng.choice(clauses),
        }

    def _read(self, document: dict[str, Any]) -> None:
        rules = {name: _parsed(rule) for name, rule in document.get("rules", {}).items()}

        def with_rules(groups: dict[str, list[str]]) -> dict[str, list[Any]]:
            return {
                key: [(_parsed(template), rules) for template in templates]
                for key, templates in groups.items()
                if key != "opposite" and templates
            }

        for name, values in document.get("lists", {}).items():
            self.lists[name] += split_values(values)
        for name, groups in document.get("intents", {}).items():
            self._intents[name] = with_rules(groups)
            self._lists_used[name] = set(re.findall(r"{(\w+)[:}]", str(groups)))
        if "wrappers" in document:
            self._wrappers = with_rules(document["wrappers"])

    def sentences(self) -> Iterator[Sentence]:
        """Without end, and evenly over the intents but for those with many templates or names."""
        long_lists = {name for name, values in self.lists.items() if len(values) > _LONG_LIST}
        turns = [
            (intent, groups)
            for intent, groups in self._intents.items()
            for has_names in [bool(self._lists_used[intent] & long_lists)]
            for _ in range(1 + has_names + sum(map(len, groups.values())) // 45)
        ]
        while True:
            for intent, groups in turns:
                weights = [_WEIGHTS[key] + len(group) / 4 for key, group in groups.items()]
                [key] = self._rng.choices(list(groups), weights)
                pieces = self._expand(*self._rng.choice(groups[key]))
                act = "request" if key == "say" else key
                if key == "do":
                    [act] = self._rng.choices(*zip(*_WRAPPER_WEIGHTS.items(), strict=True))
                    pieces = self._expand(*self._rng.choice(self._wrappers[act]), pieces)
                if self._rng.random() < _PADDED_SHARE:
                    pieces = self._expand(*self._rng.choice(self._wrappers["any"]), pieces)
                if (sentence := self._joined(pieces, intent, act)).utterance.text.strip():
                    yield sentence

    def mentions(self) -> Iterator[Sentence]:
        """Without end: names in wording that says nothing of their kinds."""
        weights = [len(names) ** 0.7 for names in self.names.values()]
        while True:
            [kind] = self._rng.choices(list(self.names), weights)
            name = Piece(self._rng.choice(self.names[kind]), kind, kind)
            yield self._joined(self._expand(*self._rng.choice(self._wrappers["mention"]), [name]))

    def _joined(
        self, pieces: Pieces, intent: str | None = None, act: str | None = None
    ) -> Sentence:
        text, slots = "", []
        for piece, name, _ in pieces:
            if text.endswith("了") and not name:  # A wrapper may add a second.
                piece = piece.lstrip("了过")
            if name and text and self._rng.random() < _PAUSED_SHARE:
                text += "，"
            slots += [Slot(name, len(text), len(text + piece))] if name else []
            text += piece
        kinds = tuple(piece.kind for piece in pieces if piece.slot)
        return Sentence(Utterance(text, intent, tuple(slots)), act, kinds)

    def wrappers(self, count: int) -> dict[str, list[tuple[str, str]]]:
        """For each act, what comes before and after a bare command."""

        def draw(act: str) -> tuple[str, str]:
            pieces = self._expand(*self._rng.choice(self._wrappers[act]), [Piece("\n")])
            before, after = "".join(piece.text for piece in pieces).split("\n")
            return before, after

        return {act: [draw(act) for _ in range(count)] for act in _WRAPPER_WEIGHTS}

    def values_of(self, kind: str) -> list[str]:
        if kind in self._made:
            return sorted({self._made[kind]() for _ in range(_MADE_VALUES)})
        return self.lists[kind]

    def _expand(self, node: Any, rules: dict[str, Any], inner: Pieces | None = None) -> Pieces:
        match node:
            case ex.TextChunk():
                return [Piece(node.original_text)]
            case ex.Alternative():
                return self._expand(self._rng.choice(node.items), rules, inner)
            case ex.RuleReference():
                return self._expand(rules[node.rule_name], rules, inner)
            case ex.ListReference():
                if inner:
                    return inner
                text, kind = self._value(node.list_name)
                return [Piece(text, node.slot_name, kind)]
        return [piece for item in node.items for piece in self._expand(item, rules, inner)]

    def _value(self, name: str) -> tuple[str, str | None]:
        """With its kind, unless it is made up."""
        rng = self._rng
        if name in _KIN and rng.random() < _KIN_SHARE:
            name = rng.choice(_KIN[name])
        if name in self._made:
            return self._made[name](), None if name == "place" else name
        if name in _TITLES and rng.random() < _NOVEL_TITLE_SHARE:
            words = rjieba.cut(self._made["clause"]())
            first = rng.randrange(len(words))
            phrase = "".join(words[first : first + rng.randint(2, 4)])
            return phrase if len(phrase) > 1 and rng.random() < 0.6 else self._novel(), None
        if len(self.lists[name]) > _OPEN_LIST and rng.random() < _NOVEL_SHARE:
            like = {"city": "place", "district": "place", "poi": "place", "singer": "person"}
            like["actor"] = "person"
            return self._made[like[name]]() if name in like else self._novel(), None
        return rng.choice(self.lists[name]), name


def _parsed(template: str) -> Any:
    return hassil.parse_sentence(template).expression
