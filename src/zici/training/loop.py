"""The training loop."""

import random
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import chain
from math import ceil
from statistics import fmean

import torch

from zici.data.request import Request
from zici.data.utterance import Dataset
from zici.errors import SettingError
from zici.evaluation.scores import Scores, score
from zici.runtime.engine import Engine
from zici.runtime.steps.label_sets import choose_labels
from zici.training.progress import Progress
from zici.training.recipe import Recipe
from zici.training.settings import Settings
from zici.training.tensors import Example, precision

_POOL_BATCHES = 8
_MAX_EPOCHS = 250  # That `min_steps` can lead to.
_PATIENT_STEPS = 50  # To `patience`, an epoch is at least this many updates.

History = list[dict[str, float]]


def fit(recipe: Recipe, dev: Dataset | None, seed: int, progress: Progress, title: str) -> History:
    """Leaves the network at its best epoch on dev, or without dev at its last."""
    network, settings, rng = recipe.network, recipe.settings, random.Random(seed)
    epochs = recipe.epochs(rng)
    first = next(epochs)
    steps_an_epoch = ceil(len(first) / recipe.batch_size(0))
    n_epochs = count_epochs(settings, steps_an_epoch)
    patience = settings.patience * max(1, _PATIENT_STEPS / steps_an_epoch)
    n_steps = sum(ceil(len(first) / recipe.batch_size(epoch)) for epoch in range(n_epochs))
    optimizer = recipe.optimizer()
    rates = [group["lr"] for group in optimizer.param_groups]
    history: History = []
    best_weights, best_epoch, step = None, 0, 0
    only_labels = recipe.labels.several and not recipe.labels.slots
    goal = "micro_f1" if only_labels else "overall_accuracy"
    with progress.task(title, n_steps) as advance:
        for epoch, examples in zip(range(n_epochs), chain([first], epochs), strict=False):
            network.train()
            readings = []
            for batch in batches(examples, recipe.batch_size(epoch), rng):
                factor = recipe.rate_factor(min(step, n_steps - 1), n_steps)
                for group, rate in zip(optimizer.param_groups, rates, strict=True):
                    group["lr"] = rate * factor
                readings.append(_update(recipe, optimizer, batch))
                step += 1
                advance(1)
            means = {name: fmean(each[name] for each in readings) for name in readings[0]}
            history.append({"epoch": epoch + 1} | means)
            if dev:
                history[-1] |= dev_scores(recipe.engine(), dev, recipe).headlines()
                if not epoch or history[-1][goal] > history[best_epoch][goal]:
                    best_weights, best_epoch = deepcopy(network.state_dict()), epoch
                elif patience and epoch - best_epoch >= patience:
                    break
    if best_weights:
        network.load_state_dict(best_weights)
    network.zero_grad()
    recipe.after_training()
    return history


def count_epochs(settings: Settings, steps_an_epoch: int) -> int:
    n_epochs = max(settings.epochs, min(ceil(settings.min_steps / steps_an_epoch), _MAX_EPOCHS))
    if settings.max_steps:
        return min(n_epochs, max(round(settings.max_steps / steps_an_epoch), 3))
    return n_epochs


def dev_scores(engine: Engine, dev: Dataset, recipe: Recipe) -> Scores:
    predictions = engine.predict(list(map(Request.of, dev)))
    if recipe.labels.several:
        choose_labels(predictions, recipe.calibration.threshold, recipe.data.rejects_by_default)
    return score(dev, predictions)


def batches(examples: Sequence[Example], size: int, rng: random.Random) -> Iterator[list[Example]]:
    """Shuffled, with near lengths together so that little work goes on padding."""
    shuffled = rng.sample(examples, len(examples))
    cut = []
    for start in range(0, len(shuffled), size * _POOL_BATCHES):
        pool = shuffled[start : start + size * _POOL_BATCHES]
        pool.sort(key=lambda example: example.encoded.length)
        cut += [pool[first : first + size] for first in range(0, len(pool), size)]
    rng.shuffle(cut)
    return iter(cut)


def _update(
    recipe: Recipe, optimizer: torch.optim.Optimizer, batch: list[Example]
) -> dict[str, float]:
    """The loss, and any `readings` that the network took while it worked that out."""
    network = recipe.network
    with precision(network, recipe.settings.bfloat16):
        loss: torch.Tensor = network.loss(*recipe.collate(batch))
    if not loss.isfinite():
        raise SettingError("training diverged; lower the learning_rate setting")
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    if limit := recipe.settings.max_gradient_norm:
        torch.nn.utils.clip_grad_norm_(network.parameters(), limit, foreach=True)
    optimizer.step()
    return {"loss": loss.item(), **getattr(network, "readings", {})}
