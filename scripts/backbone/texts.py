"""The text that the backbone may learn from, less every dev and test sentence."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from importlib.resources import files
from itertools import islice
from pathlib import Path

import zici
from scripts.backbone.sampling import Frames, Sentence
from zici import Utterance
from zici.text.script import current_script
from zici.text.units import Splitter

_ROOT = Path(__file__).parents[2]
_MAX_UNITS = 40
is_word = re.compile("[\u4e00-\u9fff]{2,4}").fullmatch


class Texts:
    def __init__(self, folder: Path) -> None:
        self._folder, self.splitter = folder, Splitter(current_script())
        names = "dev.jsonl", "test.jsonl", "out_of_scope.jsonl"
        paths = [p for root in (folder, _ROOT / "examples") for n in names for p in root.rglob(n)]
        held_out = [json.loads(line).get("text", "") for p in paths for line in p.open("rb")]
        held_out += [
            u.text for p in _ROOT.glob("benchmarks/projects/*/dev.csv") for u in zici.read(p)
        ]
        self._held_out = set(map(self._bare, held_out))

    def _bare(self, text: str) -> str:
        return "".join(filter(str.isalnum, self.splitter.key(text)))

    def folded(self, text: str) -> str:
        return " ".join(text.translate(self.splitter.script.folding).split())

    def is_usable(self, text: str) -> bool:
        fits = 2 <= len(self.splitter.units(text)) <= _MAX_UNITS
        return fits and self._bare(text) not in self._held_out

    @cached_property
    def dictionary(self) -> dict[str, tuple[int, str]]:
        """jieba's simplified entries, commonest first, each with its count and part of speech."""
        rows = map(str.split, files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines())
        entries = sorted(((int(count), word, tag) for word, count, tag in rows), reverse=True)
        return {word: (count, tag) for count, word, tag in entries if self.folded(word) == word}

    @cached_property
    def corpus(self) -> dict[str, list[Sentence]]:
        return {
            path.stem: self.usable(
                Sentence(Utterance(line))
                for line in path.read_text("utf-8").split("\n")
                if line.strip()
            )
            for path in sorted(self._folder.glob("corpus/*.txt"))
        }

    @cached_property
    def massive(self) -> list[Sentence]:
        data = zici.read(self._folder / "massive-zh" / "train.jsonl")
        return self.usable(map(Sentence, data))

    @cached_property
    def frames(self) -> Frames:
        words = defaultdict(list)
        for word, (count, tag) in self.dictionary.items():
            if is_word(word) and (count > 20 or (tag in ("nr", "ns", "nz") and count > 3)):
                words[tag].append(word)
        said = [s.utterance.text for name in ("lccc", "tatoeba") for s in self.corpus[name]]
        clauses = [self.folded(text).rstrip("。?!") for text in said if 3 < len(text) < 11]
        return Frames(words, [clause for clause in clauses if clause.isalpha()], seed=0)

    def usable(self, sentences: Iterable[Sentence], count: int | None = None) -> list[Sentence]:
        usable = (sentence for sentence in sentences if self.is_usable(sentence.utterance.text))
        return list(islice(usable, count))
