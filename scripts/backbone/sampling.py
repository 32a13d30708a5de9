"""Labelled sentences, drawn from the model-written frames in frames/."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import hassil
import rjieba
import yaml
from hassil import expression as ex

from zici import Slot, Utterance
from zici.values.resolve.sampling import sample

FRAMES = Path(__file__).parent / "frames"
_WEIGHTS = {"do": 9, "say": 3, "ask": 5, "complain": 3, "negative": 2}
_WEIGHTS |= {"forbid": 1, "state": 1, "report": 1}
_WRAPPER_WEIGHTS = {"request": 12, "forbid": 4, "state": 1, "report": 2}
_PADDED_SHARE, _PAUSED_SHARE = 0.25, 0.02
_TITLES = "song", "album", "film", "series", "book", "cartoon", "variety_show"
_NOVEL_TITLE_SHARE = 0.5
_NOVEL_SHARE = 0.2  # Of an open list's values, so that a slot is known by its context too.
_OPEN_LIST = 80

Pieces = list[tuple[str, str | None]]
"""Text, each piece with its slot's name."""


class Sentence(NamedTuple):
    utterance: Utterance
    act: str | None = None


class Frames:
    def __init__(self, words: dict[str, list[str]], clauses: list[str], seed: int) -> None:
        """`words` are a dictionary's, by part of speech."""
        self._rng = rng = random.Random(seed)
        self.lists: dict[str, list[str]] = defaultdict(list)
        self._intents: dict[str, dict[str, list[Any]]] = {}
        for path in sorted(FRAMES.glob("*.yml")):
            self._read(yaml.load(path.read_bytes(), yaml.CBaseLoader))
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
            self.lists[name] += [value.replace("_", " ") for value in values.split()]
        for name, groups in document.get("intents", {}).items():
            self._intents[name] = with_rules(groups)
        if "wrappers" in document:
            self._wrappers = with_rules(document["wrappers"])

    def sentences(self) -> Iterator[Sentence]:
        """Without end, and evenly over the intents but for those with very many templates."""
        turns = [
            (intent, groups)
            for intent, groups in self._intents.items()
            for _ in range(1 + sum(map(len, groups.values())) // 45)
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
                text, slots = "", []
                for piece, name in pieces:
                    if text.endswith("了") and not name:  # A wrapper may add a second.
                        piece = piece.lstrip("了过")
                    if name and text and self._rng.random() < _PAUSED_SHARE:
                        text += "，"
                    slots += [Slot(name, len(text), len(text + piece))] if name else []
                    text += piece
                if text.strip():
                    yield Sentence(Utterance(text, intent, tuple(slots)), act)

    def wrappers(self, count: int) -> dict[str, list[tuple[str, str]]]:
        """For each act, what comes before and after a bare command."""

        def draw(act: str) -> tuple[str, str]:
            pieces = self._expand(*self._rng.choice(self._wrappers[act]), [("\n", None)])
            before, after = "".join(piece for piece, _ in pieces).split("\n")
            return before, after

        return {act: [draw(act) for _ in range(count)] for act in _WRAPPER_WEIGHTS}

    def _expand(self, node: Any, rules: dict[str, Any], inner: Pieces | None = None) -> Pieces:
        match node:
            case ex.TextChunk():
                return [(node.original_text, None)]
            case ex.Alternative():
                return self._expand(self._rng.choice(node.items), rules, inner)
            case ex.RuleReference():
                return self._expand(rules[node.rule_name], rules, inner)
            case ex.ListReference():
                return inner or [(self._value(node.list_name), node.slot_name)]
        return [piece for item in node.items for piece in self._expand(item, rules, inner)]

    def _value(self, name: str) -> str:
        if name in self._made:
            return self._made[name]()
        if name in _TITLES and self._rng.random() < _NOVEL_TITLE_SHARE:
            words = rjieba.cut(self._made["clause"]())
            first = self._rng.randrange(len(words))
            phrase = "".join(words[first : first + self._rng.randint(2, 4)])
            return phrase if len(phrase) > 1 and self._rng.random() < 0.6 else self._novel()
        if len(self.lists[name]) > _OPEN_LIST and self._rng.random() < _NOVEL_SHARE:
            like = {"city": "place", "district": "place", "poi": "place", "singer": "person"}
            like["actor"] = "person"
            return self._made[like[name]]() if name in like else self._novel()
        return self._rng.choice(self.lists[name])


def _parsed(template: str) -> Any:
    return hassil.parse_sentence(template).expression
