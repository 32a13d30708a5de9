"""One round of the labelling page: train, then choose what to ask next."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import zici
from zici.data.utterance import Dataset
from zici.labelling.logs import distinct, lot
from zici.labelling.suggestions import Candidates, Suggestion, describe
from zici.runtime.model import Model

SPOT_CHECK_EVERY = 5
_PICKS = 300
_SPOT_CHECKS = _PICKS // (SPOT_CHECK_EVERY - 1)


class Plan(NamedTuple):
    """What every round shares."""

    counts: Mapping[str, int]
    """Of the logged texts."""
    arch: str
    settings: Mapping[str, Any]
    seed: int
    spot_checks: bool
    """Whether some texts are drawn at random, to measure the models on."""


class Round(NamedTuple):
    model: Model
    picks: list[Suggestion]
    spot_checks: list[Suggestion]
    is_last: bool
    """Whether these are all the texts that are left."""


def play(plan: Plan, data: Dataset, decided: Sequence[str]) -> Round:
    model = zici.train(data, arch=plan.arch, settings=plan.settings, seed=plan.seed)
    known = [*decided, *(utterance.text for utterance in data)]
    drawn = []
    if plan.spot_checks:
        # By lot alone, and never among the picks, so that no model has a say in its own test.
        left = distinct(plan.counts, model.parts.lexicon.splitter, known)
        share = (1 << 32) // SPOT_CHECK_EVERY
        drawn = sorted((one for one in left if lot(one.text) < share), key=lambda o: lot(o.text))
        drawn = drawn[:_SPOT_CHECKS]
    candidates = Candidates(model, plan.counts, [*known, *(one.text for one in drawn)])
    picks = candidates.best(_PICKS)
    return Round(model, picks, describe(model, drawn), len(picks) == len(candidates.logged))
