"""The parts of a model, and their places in its file."""

from typing import Any, Self

from msgspec import Struct, json
from msgspec.structs import replace

from zici.io.files import StrPath
from zici.runtime.file.archive import read_archive, write_archive
from zici.runtime.file.fingerprints import is_among
from zici.runtime.file.format_1_features import UnitFeaturizer
from zici.runtime.file.manifest import MANIFEST, Manifest
from zici.runtime.file.migration import from_format_1
from zici.text.characters import CharacterFeaturizer
from zici.text.featurizer import Featurizer
from zici.text.spelled_words import SpelledWordFeaturizer
from zici.text.subwords import CharacterSubwordFeaturizer, UnitSubwordFeaturizer
from zici.text.units import Splitter
from zici.values.lexicon import Lexicon, holds_any
from zici.values.ngram_features import NgramFeaturizer

_ALL: list[type[Featurizer]] = [
    NgramFeaturizer,
    UnitFeaturizer,
    CharacterFeaturizer,
    CharacterSubwordFeaturizer,
    SpelledWordFeaturizer,
    UnitSubwordFeaturizer,
]
FEATURIZERS = {featurizer.kind: featurizer for featurizer in _ALL}


class Parts(Struct):
    manifest: Manifest
    graph: bytes
    featurizer: Featurizer
    lexicon: Lexicon
    fingerprints: frozenset[int]
    """Of training sentences, less some that could be guessed from the rest of the file."""
    boundaries: bytes | None = None
    """The weights that tell where one command ends and the next begins."""

    @property
    def slots(self) -> list[str]:
        return sorted(
            {*(name for name, _, _ in self.manifest.labels.slots), *self.lexicon.unmarked}
        )

    def was_trained_on(self, text: str) -> bool:
        return is_among(self.fingerprints, text, self.lexicon.splitter)

    def has_seen(self, text: str) -> bool:
        """Likewise, but also as out of scope or under several intents."""
        is_other = is_among(self.fingerprints, text, self.lexicon.splitter, flipped=True)
        return is_other or self.was_trained_on(text)

    def with_values(self, slot: str, values: list[str], complete: bool | None, keep: bool) -> Self:
        lexicon = self.lexicon.with_values(slot, values, complete, keep)
        changed = replace(self, lexicon=lexicon)
        if not keep:
            gone = self.lexicon.keys_of(slot).difference(*map(lexicon.keys_of, self.slots))
            changed.featurizer = _forgetting(self.featurizer, gone, lexicon.splitter)
        return changed


def _forgetting(featurizer: Featurizer, keys: set[str], splitter: Splitter) -> Featurizer:
    """With these values out of the user's dictionary, and with the lexicon's new splitter."""
    state = featurizer.state
    changes: dict[str, Any] = {"splitter": splitter} if hasattr(state, "splitter") else {}
    if segmenter := getattr(state, "segmenter", None):
        words = tuple(w for w in segmenter.dictionary if not holds_any(splitter.key(w), keys))
        changes["segmenter"] = replace(segmenter, dictionary=words)
    if all(getattr(state, name) == part for name, part in changes.items()):
        return featurizer
    return type(featurizer)(replace(state, **changes))


def write_parts(path: StrPath, parts: Parts) -> None:
    write_archive(path, to_members(parts))


def read_parts(path: StrPath) -> Parts:
    return from_members(read_archive(path))


def to_members(parts: Parts) -> dict[str, bytes]:
    members = {
        MANIFEST: json.format(json.encode(parts.manifest)),
        "graph.onnx": parts.graph,
        "featurizer.json": json.encode(parts.featurizer.state),
        "lexicon.json": json.encode(parts.lexicon),
        "fingerprints.json": json.encode(sorted(parts.fingerprints)),
    }
    if parts.boundaries is not None:
        members["boundaries.bin"] = parts.boundaries
    return members


def from_members(members: dict[str, bytes]) -> Parts:
    manifest = json.decode(members[MANIFEST], type=Manifest)
    lexicon = json.decode(members["lexicon.json"], type=Lexicon)
    if manifest.format == 1:
        manifest, lexicon = from_format_1(manifest, lexicon)
    featurizer = FEATURIZERS[manifest.featurizer]
    return Parts(
        manifest,
        members["graph.onnx"],
        featurizer(json.decode(members["featurizer.json"], type=featurizer.State)),
        lexicon,
        json.decode(members["fingerprints.json"], type=frozenset[int]),
        members.get("boundaries.bin"),
    )
