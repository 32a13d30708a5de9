"""What a model says about itself."""

from typing import Any, Literal

from msgspec import Struct, field

from zici.data.utterance import QualifierKind, SlotType
from zici.runtime.file.command_weights import CommandWeights, shipped_weights
from zici.text.tags import Labels

FORMAT_VERSION = 2
MANIFEST = "manifest.json"

Decoding = Literal["as_tagged", "well_formed"]
"""`as_tagged` keeps the well-formed spans among the graph's own tags. `well_formed` searches
the tag scores for the best tagging that has no stray tag."""

Qualifiers = dict[str, dict[QualifierKind, list[str]]]
"""For each intent that is a command, the slots that take each kind."""
OUTSIDE_SLOTS = ""
"""Stands among those slots if an example has that kind in none, so that it may be left out."""


class Manifest(Struct, kw_only=True):
    format: int = FORMAT_VERSION
    arch: str
    settings: dict[str, Any]
    seed: int
    featurizer: str
    decoding: Decoding
    segmenter: str
    labels: Labels
    reject: bool = False
    threshold: float = 0.5
    retrieval_intents: list[str] = []
    responses: dict[str, list[dict[str, Any]]] = {}
    slot_types: dict[str, SlotType] = {}
    intent_slot_types: dict[str, dict[str, SlotType]] = {}
    """Intent to the types of slots whose type differs between intents."""
    corrections: bool = False
    """Whether a speaker may take a command back, as an assistant's may."""
    qualifiers: Qualifiers = {}
    command_weights: CommandWeights = field(default_factory=shipped_weights)
    timezone: str = "Asia/Shanghai"
    teacher: str | None = None
    n_utterances: int
    data_digest: str
    scores: dict[str, float] = {}
    """On the dev data, if there was any."""
    history: list[dict[str, float]] = []
    """For each epoch, its mean loss and its dev scores."""

    def __post_init__(self) -> None:
        # A manifest is shown to clients. The featurizer has the words, which may be people's names.
        self.settings.pop("dictionary", None)
