"""The public data sets: DATA_FOLDER/NAME/{train,dev,test}.jsonl."""

import random
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import zici
from zici import Dataset, Slot, Utterance
from zici.data.utterance import OUT_OF_SCOPE

SLOT_SETS = ("cais", "ecdt", "massive-zh", "snips", "atis")
DAY_ONE_SETS = ("hotel", "shop")
FEW_EXAMPLE_SETS = (
    "cais-10shot",
    "ecdt-10shot",
    "thucnews-16shot",
    *DAY_ONE_SETS,
    "snips-10shot",
    "clinc150-5shot",
)
CLASSIFICATION_SETS = ("thucnews", "trec", "tweet-emotion", "ag-news", "clinc150")
CHINESE_SETS = ("cais", "ecdt", "massive-zh", "thucnews")
_PEERS_DEV_ROWS = 500


@dataclass(frozen=True)
class Corpus:
    name: str
    train: Dataset
    dev: Dataset | None
    test: Dataset
    chinese: bool
    unlabelled: tuple[str, ...] = ()
    """Texts that stand in for a team's logs. None is in a dev or test set."""
    peers_dev: Dataset | None = None
    """Only for choosing a peer's settings, since zici's defaults were chosen on dev files too."""


def load(folder: Path, name: str) -> Corpus:
    if name.endswith("shot"):
        return _few_shot(folder, name)
    if name in DAY_ONE_SETS:
        return _day_one(folder / "day-one" / name)
    train, dev, test = (zici.read(folder / name / f"{s}.jsonl") for s in ("train", "dev", "test"))
    return Corpus(name, train, dev, test, chinese=name in CHINESE_SETS)


def _few_shot(folder: Path, name: str) -> Corpus:
    """A few examples an intent and, like a team with so little data, no dev set."""
    whole, _, shots = name.rpartition("-")
    full = load(folder, whole)
    held_out = {_letters(u.text) for u in (*(full.dev or ()), *full.test)}
    unlabelled = tuple(text for text in texts(full.train) if _letters(text) not in held_out)
    train = zici.read(folder / whole / f"train_{shots}.jsonl")
    peers_dev = full.dev and sample(full.dev, _PEERS_DEV_ROWS)
    return Corpus(name, train, None, full.test, full.chinese, unlabelled, peers_dev)


def _day_one(project: Path) -> Corpus:
    """No peer refuses or resolves, so the test is the in-scope sentences' intents and spans."""
    test = Dataset(
        [
            Utterance(u.text, u.intent, tuple(Slot(s.name, s.start, s.end) for s in u.slots))
            for u in zici.read(project / "test.jsonl")
            if u.intent != OUT_OF_SCOPE
        ]
    )
    train = zici.read(project / "train.csv", project / "lists.yml")
    return Corpus(project.name, train, None, test, chinese=True)


def _letters(text: str) -> str:
    """The same for texts that differ only in width, case, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def texts(data: Dataset) -> list[str]:
    return [utterance.text for utterance in data]


def hold_out(data: Dataset, share: float, seed: int = 0) -> tuple[Dataset, Dataset]:
    """The data less about `share` of each intent's distinct texts, and the part taken out."""
    rng = random.Random(seed)
    held: set[str] = set()
    for intent in data.intents:
        distinct = sorted({u.text for u in data if u.intent == intent})
        held.update(rng.sample(distinct, round(len(distinct) * share)))
    return (
        data.with_utterances(u for u in data if u.text not in held),
        data.with_utterances(u for u in data if u.text in held),
    )


def sample(data: Dataset, size: int, seed: int = 0) -> Dataset:
    """At most `size` utterances, shuffled."""
    return data.with_utterances(random.Random(seed).sample(data.utterances, min(size, len(data))))
