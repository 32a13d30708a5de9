"""Opening a model of format 1. Its graph, featurizer and hashes need no change."""

from msgspec.structs import replace

from zici.runtime.file.command_weights import CommandWeights
from zici.runtime.file.manifest import FORMAT_VERSION, Manifest
from zici.values.examples import free_text_slots
from zici.values.lexicon import Lexicon

# These were constants, the same for every model.
_COMMAND_WEIGHTS = CommandWeights(
    cut=-1.65,
    joining_word=1.7,
    boundary_log_odds=0.65,
    slot_cut_in_two=-2.0,
    intent_confidence=2.5,
    slot_confidence=2.3,
    slot_repeated=-1.4,
    unit_missing=-0.43,
    unit_missing_in_frame=-0.43,
)


def from_format_1(manifest: Manifest, lexicon: Lexicon) -> tuple[Manifest, Lexicon]:
    manifest = replace(manifest, format=FORMAT_VERSION, command_weights=_COMMAND_WEIGHTS)
    # Synonyms beat listed values then, and the readers listed each saying beside its value.
    lexicon = lexicon.without_listed_sayings(slotless=True)
    untyped = {name: its for name, its in lexicon.marked.items() if name not in manifest.slot_types}
    lexicon.free_text = free_text_slots(untyped, lexicon.splitter)
    if not lexicon.marked:  # Only `fast` kept its examples' values.
        lexicon.unrecorded = sorted({name for name, _, _ in manifest.labels.slots})
    return manifest, lexicon
