"""`asked=` and `intents=`, checked against a model's names."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from zici.data.request import Context
from zici.errors import InputError, expect, expect_many
from zici.runtime.file.parts import Parts

Asked = str | None
Intents = Collection[str] | None

_NAMES_SHOWN = 30
_INTENTS_ADVICE = "intents must be a list of intents' names"


def context_of(parts: Parts, asked: Asked, intents: Intents) -> Context:
    expect(asked, str | None, "asked must be a slot's name")
    if asked is not None and asked not in parts.slots:
        raise _unknown("asked", "slot", asked, parts.slots)
    return Context(asked, None if intents is None else _classes(parts, intents))


def contexts_of(
    parts: Parts, asked: Asked | Iterable[Asked], intents: Intents | Iterable[Intents]
) -> Iterator[Context]:
    """One for each text. Either argument holds for all the texts, or has an entry for each."""
    each_asked: Iterator[Any]
    each_intents: Iterator[Any]
    if asked is None or isinstance(asked, str):
        each_asked = repeat(context_of(parts, asked, None).asked)
    else:
        expect_many(asked, "asked must be a slot's name, or a list with an entry for each text")
        each_asked = _one_each(asked, "asked")
    if intents is None:
        each_intents = repeat(None)
    else:
        expect_many(intents, _INTENTS_ADVICE)
        rest: Iterator[Any] = iter(intents)
        first = list(islice(rest, 1))
        if not first or isinstance(first[0], str):
            names = [*first, *rest]
            _classes(parts, names)
            each_intents = repeat(names)
        else:
            each_intents = _one_each(chain(first, rest), "intents")
    return map(context_of, repeat(parts), each_asked, each_intents)


def _one_each(entries: Iterable[Any], name: str) -> Iterator[Any]:
    yield from entries
    raise InputError(f"{name} must have an entry for each text")


def _classes(parts: Parts, names: Collection[str]) -> tuple[int, ...]:
    """A retrieval intent stands for all its children."""
    expect_many(names, _INTENTS_ADVICE)
    manifest, classes = parts.manifest, set()
    intents, ids = manifest.labels.intents, manifest.labels.class_ids
    for name in names:
        expect(name, str, "an intent's name must be a string")
        if name in manifest.retrieval_intents:
            classes |= {i for i, child in enumerate(intents) if child.startswith(f"{name}/")}
        elif ids.get(name, len(intents)) < len(intents):
            classes.add(ids[name])
        else:
            raise _unknown("intents", "intent", name, intents)
    if not classes:
        raise InputError("intents is empty; name at least one, or leave it out to allow them all")
    return tuple(sorted(classes))


def _unknown(argument: str, kind: str, name: str, known: list[str]) -> InputError:
    shown = ", ".join(known[:_NAMES_SHOWN] + ["..."] * (len(known) > _NAMES_SHOWN)) or "none"
    return InputError(f"{argument}: the model has no {kind} {name[:100]!r}; its {kind}s: {shown}")
