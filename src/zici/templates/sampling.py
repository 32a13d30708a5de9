"""A first sample of a library's sentences, which stands for it in a Dataset."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil
from random import Random

from zici.data.utterance import Dataset, Utterance
from zici.templates.compiling import Compiler, Lists, Note
from zici.templates.fillers import Material
from zici.templates.library import Block, Library
from zici.templates.slots import add_types, add_values, rename_lists
from zici.templates.template import Template

_ROWS_A_TEMPLATE, _MIN_ROWS_AN_INTENT, _MAX_ROWS = 8, 60, 8000
_MAX_DRAWS_FOR_SLOTS = 200
_DRAWS_FOR_FRAMES, _MAX_DRAWS_FOR_FRAMES = 150, 30_000
_MATERIAL = 500
_ONLY_SLOTS = re.compile(r"(\{[^{}]*\}|[\s的])*")


def add_sample(library: Library, data: Dataset, seed: str, note: Note) -> None:
    """Each row keeps its template, so that training can draw it afresh."""
    rng, lists = Random(seed), Lists(library, data)
    by_intent: dict[str, list[Template]] = defaultdict(list)
    closed: list[Template] = []
    unchecked: list[tuple[Template, Block]] = []
    for block in library.blocks:
        compiler = Compiler(block, lists, note)
        trees = [(written, compiler.sentence(written)) for written in block.sentences]
        templates = [Template(block.intent, w.text, w.place, tree) for w, tree in trees if tree]
        by_intent[block.intent] += templates
        closed += [] if compiler.has_wildcard else templates
        unchecked += [(template, block) for template in templates if compiler.is_unchecked]
    for block in library.blocks:
        if block.sentences and by_intent.get(block.intent) == []:
            note(block.sentences[0].place, "left out an intent, as no listed value fits it")
            del by_intent[block.intent]
    if not (places := {intent: its[0].place for intent, its in by_intent.items() if its}):
        return
    ambiguous = add_values(lists, data, defaultdict(str, places), note)
    _settle_shared_frames(unchecked, rng)
    _gather(lists.material, closed, rng)
    n_templates = sum(map(len, by_intent.values()))
    quota = max(min(_ROWS_A_TEMPLATE * n_templates, _MAX_ROWS) / len(places), _MIN_ROWS_AN_INTENT)
    for intent, templates in by_intent.items():
        for template in templates:
            template.ambiguous, template.skip_words = ambiguous[intent], library.skip_words
            if not (rows := _rows(template, ceil(quota / len(templates)), rng)):
                note(template.place, "left out a template that gives no sentence of its own")
            data.utterances += rows
    add_types(lists, data)
    rename_lists(lists, data)
    data.assistant = True


def _draws(template: Template, count: int, rng: Random) -> Iterator[Utterance]:
    for _ in range(count):
        if (example := template.draw(rng)) is None:
            return
        yield example


def _rows(template: Template, count: int, rng: Random) -> list[Utterance]:
    """Different ones while there are any, and more if it takes more to show every slot."""
    distinct = {example.text: example for example in _draws(template, 2 * count, rng)}
    rows = list(islice(cycle(distinct.values()), count))
    unseen = template.tree.labels - {slot.label for row in rows for slot in row.slots}
    for example in _draws(template, _MAX_DRAWS_FOR_SLOTS if unseen else 0, rng):
        if shown := unseen & {slot.label for slot in example.slots}:
            rows.append(example)
            unseen -= shown
    return rows


def _settle_shared_frames(unchecked: list[tuple[Template, Block]], rng: Random) -> None:
    """打开{name} turns a lock off, and turns nearly all else on. Where names do not say what they
    are, such a frame goes to the intent that has it for most kinds, and a bare name to none."""
    count = min(_DRAWS_FOR_FRAMES, ceil(_MAX_DRAWS_FOR_FRAMES / max(len(unchecked), 1)))
    kinds: dict[str, set[tuple[str, str]]] = defaultdict(set)
    frames = [{row.frame for row in _draws(template, count, rng)} for template, _ in unchecked]
    for (_, block), its_frames in zip(unchecked, frames, strict=True):
        its_kinds = {
            (block.intent, str(kind))
            for required in block.requires.values()
            for kind in (required if isinstance(required, list) else [required])
        }
        for frame in its_frames:
            kinds[frame] |= its_kinds
    for (template, _), its_frames in zip(unchecked, frames, strict=True):
        for frame in its_frames:
            votes = Counter(intent for intent, _ in kinds[frame])
            is_outvoted = 0 < votes[template.intent] < max(votes.values(), default=0)
            if is_outvoted or _ONLY_SLOTS.fullmatch(frame):
                template.yielded.add(frame)


def _gather(material: Material, closed: list[Template], rng: Random) -> None:
    by_intent: dict[str, list[Template]] = defaultdict(list)
    for template in closed:
        by_intent[template.intent].append(template)
    for templates in islice(cycle(by_intent.values()), _MATERIAL):
        material.sentences += (row.text for row in _draws(rng.choice(templates), 1, rng))
    material.words += sorted({word for text in material.sentences for word in text.split()})
