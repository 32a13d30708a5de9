"""Models trained on Home Assistant's templates alone, beside hassil, which matches them exactly."""

import json
import random
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from time import process_time

import hassil

import zici
from benchmarks.noise import noisy
from benchmarks.store import MODELS, Result, Store, Trained, cached_model
from benchmarks.tables import percent, print_table, spread
from zici.data.utterance import Template, Utterance
from zici.text.segmenter import Segmenter

STORE = Store("templates")
FILLERS = ["嗯", "呃", "那个", "就是", "然后", "啊"]
HOMOPHONE_RATE = 0.1
ENGLISH_LISTS = {
    "area": "kitchen, living room, bedroom, office, garage, hallway, porch, nursery",
    "floor": "upstairs, ground floor, basement",
    "name": "TV, desk lamp, ceiling fan, front door, thermostat, coffee maker, left curtain, "
    "main valve, chores, Anna, robot vacuum, movie night, motion sensor, speaker, night light",
}
Recognise = Callable[[str], str | None]


@dataclass(frozen=True)
class Watched:
    """A template that records what training drew from it."""

    template: Template
    text: str
    drawn: set[str]

    def draw(self, rng: random.Random) -> Utterance | None:
        if example := self.template.draw(rng):
            self.drawn.add(example.text)
        return example


@dataclass(frozen=True)
class Language:
    code: str
    lists: Path

    @property
    def templates(self) -> Path:
        return Path(str(files("home_assistant_intents") / "data" / f"{self.code}.json"))

    def drawn_path(self, seed: int) -> Path:
        return MODELS / f"templates.{self.code}.{seed}.drawn"

    def model(self, seed: int, redo: bool = False) -> Trained:
        def train(path: Path) -> None:
            data = zici.read(self.templates, self.lists)
            drawn = {u.text for u in data}
            rows = (replace(u, template=Watched(u.template, u.template.text, drawn)) for u in data)
            zici.train(data.with_utterances(rows), seed=seed).save(path)
            self.drawn_path(seed).write_text("\n".join(drawn), "utf-8")

        return cached_model(f"templates.{self.code}.{seed}.zici", train, redo)

    def expansions(self, seed: int, redo: bool) -> Result:
        """On sentences of the same templates that training never drew."""
        trained = self.model(seed, redo)
        drawn = set(self.drawn_path(seed).read_text("utf-8").split("\n"))
        data = zici.read(self.templates, self.lists, partition="dev")
        unseen = data.with_utterances({u.text: u for u in data if u.text not in drawn}.values())
        model = zici.load(trained.path)
        scores = zici.evaluate(model, unseen)
        return {
            "sentences": len(unseen),
            **outcomes(lambda text: model.parse(text).intent, unseen, [u.text for u in unseen]),
            "slot_f1": scores.slot_f1,
            "cpu_seconds": trained.cpu_seconds,
        }

    def hassil(self) -> Recognise:
        """The lists give no domains, so it is asked for none: else no name would ever match."""
        document = json.loads(self.templates.read_bytes())
        for intent in document["intents"].values():
            for block in intent["data"]:
                block.pop("requires_context", None)
        intents = hassil.Intents.from_dict(document)
        values = zici.read(self.lists).values
        lists = {name: hassil.TextSlotList.from_strings(its) for name, its in values.items()}

        def recognise(text: str) -> str | None:
            result = hassil.recognize_best(text, intents, lists, best_slot_name="name")
            return result.intent.name if result else None

        return recognise


def with_filler(text: str, rng: random.Random) -> str:
    words = Segmenter().cut(text)
    words.insert(rng.randint(0, len(words)), rng.choice(FILLERS))
    return "".join(words)


def outcomes(recognise: Recognise, gold: zici.Dataset, texts: list[str]) -> Result:
    recognise(texts[0])
    start = process_time()
    found = list(map(recognise, texts))
    milliseconds = 1000 * (process_time() - start) / len(texts)
    right = sum(intent == u.intent for intent, u in zip(found, gold, strict=True)) / len(texts)
    return {"right": right, "refused": found.count(None) / len(texts), "ms": milliseconds}


def on_test(make: Callable[[], Recognise], test: zici.Dataset) -> Result:
    recognise, texts, rng = make(), [u.text for u in test], random.Random(0)
    kinds = {
        "As they are": texts,
        "Homophones": noisy(texts, HOMOPHONE_RATE),
        "A filler word": [with_filler(text, rng) for text in texts],
    }
    return {kind: outcomes(recognise, test, its) for kind, its in kinds.items()}


def recogniser(language: Language, seed: int, reject: bool) -> Recognise:
    model = zici.load(language.model(seed).path)
    model.reject = reject
    return lambda text: model.parse(text).intent


def shares(results: list[Result]) -> list[str]:
    wrong = (1 - result["right"] - result["refused"] for result in results)
    return [*(percent(r[key] for r in results) for key in ("right", "refused")), percent(wrong)]


def print_tables() -> None:
    print_table(
        "Expansions that training never drew, %",
        ["Language", "Sentences", "Right", "Refused", "Wrong", "Slot F1", "Training, CPU s"],
        (
            [
                code,
                spread((r["sentences"] for r in results), digits=0),
                *shares(results),
                percent(r["slot_f1"] for r in results),
                spread((r["cpu_seconds"] for r in results), digits=0),
            ]
            for code in ("zh-CN", "en")
            if (results := STORE.find(f"{code}.expansions.*"))
        ),
    )
    systems = {"hassil": "hassil", "zici": "zici", "zici, no rejection": "always"}
    found = {title: STORE.find(f"zh-CN.test.{key}.*") for title, key in systems.items()}
    print_table(
        "Intents of Home Assistant's zh-CN test sentences, %",
        ["Sentences", "System", "Right", "Refused", "Wrong", "CPU ms each"],
        (
            [kind, title, *shares(its), spread((r["ms"] for r in its), digits=2)]
            for kind in (found["hassil"] or [{}])[0]
            for title, results in found.items()
            if (its := [result[kind] for result in results])
        ),
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--languages", nargs="*", choices=["zh-CN", "en"], default=["zh-CN", "en"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--dev", action="store_true", help="leave the test sentences alone")
    parser.add_argument("--redo", action="store_true", help="train and score again")
    arguments = parser.parse_args()
    folder, redo = arguments.data / "home-assistant-zh-CN", arguments.redo
    MODELS.mkdir(exist_ok=True)
    english = MODELS / "templates.en.lists.json"
    values = {name: its.split(", ") for name, its in ENGLISH_LISTS.items()}
    english.write_text(json.dumps({"values": values}), "utf-8")
    for code in arguments.languages:
        language = Language(code, folder / "lists.yml" if code == "zh-CN" else english)
        for seed in arguments.seeds:
            STORE.get(f"{code}.expansions.{seed}", partial(language.expansions, seed, redo), redo)
        if code == "zh-CN" and not arguments.dev:
            systems = {"hassil.0": language.hassil}
            for seed in arguments.seeds:
                systems[f"zici.{seed}"] = partial(recogniser, language, seed, reject=True)
                systems[f"always.{seed}"] = partial(recogniser, language, seed, reject=False)
            test = zici.read(folder / "test.jsonl")
            for name, make in systems.items():
                STORE.get(f"{code}.test.{name}", partial(on_test, make, test), redo)
    print_tables()


if __name__ == "__main__":
    main()
