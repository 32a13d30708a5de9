"""Turning rows of one intent into rows of several labels."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from zici.data.utterance import Utterance

JOINT = re.compile(r"\s*[,，;；、|\n]\s*")
LOOSE_JOINT = re.compile(r"[,，;；、|/&\s]+")
"""These marks are also found inside names."""

Parts = Mapping[str, Sequence[str]]
"""An intent such as `物流,包装` to the labels that it joins."""


def split(name: str, joint: re.Pattern[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, joint.split(name)))))


def joins_of(names: Iterable[str], known: Collection[str], joint: re.Pattern[str]) -> Parts:
    """The names that are made of several `known` ones."""
    parts = {name: split(name, joint) for name in names}
    return {n: its for n, its in parts.items() if len(its) > 1 and all(p in known for p in its)}


def with_labels(utterances: Iterable[Utterance], parts: Parts) -> list[Utterance]:
    """Each intent becomes labels, and `out_of_scope` none. A row of slots alone stays as it is."""
    return [
        replace(u, intent=None, labels=tuple(parts.get(u.intent, [u.intent]))) if u.intent else u
        for u in utterances
    ]


def with_known_labels(utterances: Sequence[Utterance], known: Collection[str]) -> list[Utterance]:
    """For held-out rows, which may be too few to show by themselves that they join labels."""
    unknown = {u.intent for u in utterances if u.intent and u.intent not in known}
    parts = {**joins_of(unknown, known, LOOSE_JOINT), **joins_of(unknown, known, JOINT)}
    return with_labels(utterances, parts)
