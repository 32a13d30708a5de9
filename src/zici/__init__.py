"""Chinese-first intents, slots and short-text classes. Only training imports torch."""

from zici.errors import ZiciError
from zici.prediction import Prediction
from zici.utterance import Dataset, Slot, Utterance

__all__ = ["Dataset", "Prediction", "Slot", "Utterance", "ZiciError"]
