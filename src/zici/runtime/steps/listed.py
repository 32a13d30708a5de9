"""The listed value that each slot's text stands for."""

from zici.data.prediction import Prediction
from zici.values.lexicon import Lexicon


def set_listed_values(predictions: list[Prediction], lexicon: Lexicon) -> None:
    if lexicon.forms or lexicon.synonyms:
        for prediction in predictions:
            for slot in prediction.slots:
                slot.value = lexicon.value(slot.name, slot.text)
