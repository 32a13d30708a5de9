"""The parts of a model, and their places in its file."""

from hashlib import blake2b

from msgspec import Struct, json

from zici.io.files import StrPath
from zici.runtime.file.archive import MANIFEST, read_archive, write_archive
from zici.runtime.file.manifest import Manifest
from zici.text.characters import CharacterFeaturizer
from zici.text.featurizer import Featurizer
from zici.text.spelled_words import SpelledWordFeaturizer
from zici.text.subwords import CharacterSubwordFeaturizer, UnitSubwordFeaturizer
from zici.values.lexicon import Lexicon
from zici.values.unit_features import UnitFeaturizer

_ALL: list[type[Featurizer]] = [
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
    """Of the training sentences that had one intent."""
    boundaries: bytes | None = None
    """The weights that tell where one command ends and the next begins."""


def fingerprint(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=6).digest())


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
    featurizer = FEATURIZERS[manifest.featurizer]
    return Parts(
        manifest,
        members["graph.onnx"],
        featurizer(json.decode(members["featurizer.json"], type=featurizer.State)),
        json.decode(members["lexicon.json"], type=Lexicon),
        json.decode(members["fingerprints.json"], type=frozenset[int]),
        members.get("boundaries.bin"),
    )
