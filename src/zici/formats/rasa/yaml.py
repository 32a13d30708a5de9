"""Rasa's YAML, versions 2 and 3: training data, and what a domain or config adds to it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from zici.data.utterance import Dataset
from zici.errors import DataError
from zici.formats import lists
from zici.formats.notes import Notes
from zici.formats.rasa import items as rasa_items
from zici.formats.rasa import markup
from zici.formats.reading import Reading
from zici.io import yaml_file
from zici.io.source import Source
from zici.io.yaml_file import NEEDS_ESCAPE, Node, flow, quoted

_KINDS = ("intent", *rasa_items.LIST_FIELDS)
_ADVICE = {
    "FallbackClassifier": "zici sets its own threshold when it trains",
    "DucklingEntityExtractor": "give slot_types in a lists file to resolve numbers and times",
    "SpacyEntityExtractor": "zici finds only the slots that the examples mark",
}


def read(file: Source, reading: Reading) -> None:
    for document in yaml_file.documents(file):
        for key, section in document.fields().items():
            is_endpoint = isinstance(section.value, dict) and "url" in section.value
            if key == "nlu" and not is_endpoint:
                for item in section.items():
                    _read_item(item, reading)
            elif key == "responses":
                for name, node in section.mapping().items():
                    if "/" in name:
                        lists.add_responses(name.removeprefix("utter_"), node, reading)
            elif key == "pipeline":
                _note_pipeline(section, reading)
            elif key in ("stories", "rules", "policies") and section.value:
                reading.note(section.place, f"left out {key}: zici does not manage dialogue")


def _read_item(item: Node, reading: Reading) -> None:
    fields = item.fields()
    kinds = [kind for kind in _KINDS if kind in fields]
    if len(kinds) != 1:
        raise DataError(f"{item.place}: an nlu item needs exactly one of {', '.join(_KINDS)}")
    if "metadata" in fields:
        reading.note(item.place, "left out metadata")
    name = fields[kinds[0]].string().strip()
    if fields.keys() <= {kinds[0], "metadata"}:  # Any other key may be a misspelt `examples`.
        reading.note(item.place, f"left out the {kinds[0]} {name!r}, which has no examples")
        return
    examples = _examples(item.field("examples"), reading)
    rasa_items.add_items(item.place, kinds[0], name, examples, reading)


def _examples(node: Node, reading: Reading) -> Iterator[tuple[str, str]]:
    if not isinstance(node.value, str):
        for item in node.items():
            if isinstance(item.value, dict):
                if "metadata" in item.value:
                    reading.note(item.place, "left out metadata")
                item = item.field("text")
            yield item.place, item.string().strip()
        return
    if node.wrapped and node.style in ("", ">"):
        raise DataError(f"{node.place}: write 'examples: |', or YAML joins the lines into one")
    for offset, raw in enumerate(node.value.split("\n"), 1):
        place = f"{node.file}:{node.line + offset}" if node.style == "|" else node.place
        if (line := raw.strip()).startswith("-"):
            yield place, line[1:].strip()
        elif line:
            reading.note(place, "left out a line that does not start with '-', as Rasa does")


def _note_pipeline(pipeline: Node, reading: Reading) -> None:
    steps = pipeline.value if isinstance(pipeline.value, list) else []
    names = [step.field("name").string() for step in steps]
    if names:
        listed = ", ".join(dict.fromkeys(names))
        reading.note(
            pipeline.place, f"the pipeline and its settings are not carried over: {listed}"
        )
    else:
        reading.note(pipeline.place, "Rasa's default pipeline is not carried over")
    for step, name in zip(steps, names, strict=True):
        if name in _ADVICE:
            reading.note(step.place, f"in place of {name}, {_ADVICE[name]}")


def write(data: Dataset, notes: Notes) -> Iterator[str]:
    examples: dict[str, list[str]] = defaultdict(list)
    for utterance in data:
        if utterance.intent is None or utterance.intent.count("/") > 1:
            notes.add(utterance.place, "left out an example with no intent, or two / in it")
        elif marked := markup.render(utterance, notes):
            examples[utterance.intent].append(marked)
    yield 'version: "3.1"\nnlu:\n'
    for intent, texts in examples.items():
        yield from _item("intent", intent, texts)
    for kind, field in rasa_items.LIST_FIELDS.items():
        for name, items in (_synonyms(data) if kind == "synonym" else getattr(data, field)).items():
            if any(item != item.strip() for item in items):
                notes.add(f"{kind} {name}", "dropped the spaces around an entry")
            yield from _item(kind, name, items)
    if retrieved := {label: items for label, items in data.responses.items() if "/" in label}:
        yield "responses:\n"
        for label, responses in retrieved.items():
            yield f"  {quoted(f'utter_{label}')}:\n"
            yield from (f"  - {flow(response)}\n" for response in responses)
    for label in data.responses.keys() - retrieved.keys():
        notes.add(label, "left out the responses of an intent that is no retrieval intent")


def _synonyms(data: Dataset) -> dict[str, list[str]]:
    """Rasa's hold for every slot, so one of a slot's joins them only if it has no other meaning."""
    by_slot = [data.slot_synonyms, *data.intent_synonyms.values()]
    meanings: dict[str, set[str]] = defaultdict(set)
    for synonyms in data.synonyms, *(of_slot for slots in by_slot for of_slot in slots.values()):
        for value, sayings in synonyms.items():
            for saying in value, *sayings:
                meanings[saying].add(value)
    for slot, values in data.values.items():
        scoped = (slots.get(slot, {}).values() for slots in by_slot)
        for value in set(values).difference(*chain.from_iterable(scoped)):
            meanings[value].add(value)
    merged = {value: dict.fromkeys(sayings) for value, sayings in data.synonyms.items()}
    for saying, (value, *others) in meanings.items():
        if not others and saying != value:
            merged.setdefault(value, {})[saying] = None
    return {value: list(sayings) for value, sayings in merged.items()}


def _item(kind: str, name: str, texts: list[str]) -> Iterator[str]:
    yield f"- {kind}: {quoted(name)}\n"
    if any(NEEDS_ESCAPE.search(text) for text in texts):
        yield "  examples:\n"
        yield from (f"  - text: {quoted(text)}\n" for text in texts)
    else:
        yield "  examples: |\n"
        yield from (f"    - {text}\n" for text in texts)
