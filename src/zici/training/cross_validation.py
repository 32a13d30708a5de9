"""Predictions for sentences from models that did not train on them."""

import random
from collections.abc import Callable
from datetime import datetime

from zici.data.prediction import Prediction
from zici.data.utterance import Dataset
from zici.errors import DataError
from zici.evaluation.scores import predict
from zici.runtime.model import Model
from zici.text.units import Splitter
from zici.training.templates import family


def assign_folds(data: Dataset, n_folds: int, seed: int) -> list[int]:
    """Spreads each intent evenly. Copies of a text share a fold, as a template's examples do."""
    key = Splitter.fit(data).key
    keys = [family(u) if u.template else key(u.text) for u in data]
    intents = {text: u.label_names for text, u in zip(keys, data, strict=True)}
    if not 2 <= n_folds <= len(intents):
        raise DataError(f"cannot make {n_folds} folds of {len(intents)} distinct texts")
    order = sorted(random.Random(seed).sample(list(intents), len(intents)), key=intents.__getitem__)
    folds = {text: index % n_folds for index, text in enumerate(order)}
    return [folds[text] for text in keys]


def held_out_predictions(
    data: Dataset,
    folds: list[int],
    train: Callable[[Dataset], Model],
    reference_time: datetime | None = None,
) -> list[Prediction]:
    """In the data's order."""
    by_fold = {}
    for fold in sorted(set(folds)):
        rest = data.with_utterances(u for u, f in zip(data, folds, strict=True) if f != fold)
        held_out = data.with_utterances(u for u, f in zip(data, folds, strict=True) if f == fold)
        by_fold[fold] = iter(predict(train(rest), held_out, reference_time))
    return [next(by_fold[fold]) for fold in folds]
