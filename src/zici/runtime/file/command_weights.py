"""How a way of cutting a text into commands is scored."""

from pathlib import Path

from msgspec import Struct, json

SHIPPED = Path(__file__).with_suffix(".json")
"""Written by scripts/fit_command_weights.py. Each new model takes a copy."""


class CommandWeights(Struct, frozen=True):
    """A linear model. Its features are of each cut, and of each part."""

    cut: float
    joining_word: float
    boundary_log_odds: float
    slot_cut_in_two: float
    intent_confidence: float
    slot_confidence: float
    slot_repeated: float
    unit_missing: float
    """For each unit by which a part is shorter than a usual command."""
    unit_missing_in_frame: float
    """In its place, where the part is a training sentence with another value."""
    between_frames: float = 0.0
    """For a cut between two such parts."""


def shipped_weights() -> CommandWeights:
    return json.decode(SHIPPED.read_bytes(), type=CommandWeights)
