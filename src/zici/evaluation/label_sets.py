"""The scores of texts that have any number of labels."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from zici.data.label_sets import with_known_labels
from zici.data.prediction import Prediction
from zici.data.utterance import Utterance
from zici.evaluation.counts import Counts, label_score
from zici.evaluation.judging import given_labels
from zici.evaluation.rejection import Pair, share

_PARENT_SEPARATORS = "##", "::", "->", "--", ">", "/", "-", ":", "：", "."
_THRESHOLDS = [step / 10 for step in range(1, 10)]
_CALIBRATION_BINS = 10


class LabelThreshold(Struct):
    """What comes of giving just the labels that reach a threshold."""

    threshold: float
    precision: float
    recall: float
    micro_f1: float


def comparable(
    utterances: Sequence[Utterance], predictions: Sequence[Prediction]
) -> list[Utterance]:
    """With labels in place of intents, if any row or any answer has labels."""
    if all(u.labels is None for u in utterances) and all(p.labels is None for p in predictions):
        return list(utterances)
    return with_known_labels(utterances, {rank.intent for p in predictions for rank in p.ranking})


def parent_separator(utterances: Iterable[Utterance]) -> str | None:
    """The mark that makes most labels the children of a few parents, as in `物流/太慢`."""
    names = {name for utterance in utterances for name in utterance.labels or ()}
    separator = max(_PARENT_SEPARATORS, key=lambda mark: sum(mark in name[1:] for name in names))
    n_children = sum(separator in name[1:] for name in names)
    is_tree = 2 * n_children > len(names) > len(parents_of(names, separator)) > 1
    return separator if is_tree else None


def parents_of(labels: Iterable[str], separator: str | None) -> set[str]:
    """A label with no parent is its own. With no separator there are none."""
    return {name.partition(separator)[0].strip() or name for name in labels} if separator else set()


def label_counts(pairs: Iterable[Pair]) -> Counts:
    return _counted((gold.labels or (), given_labels(prediction)) for gold, prediction in pairs)


def parent_counts(pairs: Iterable[Pair], separator: str | None) -> Counts:
    return _counted(
        (parents_of(gold.labels or (), separator), parents_of(given_labels(prediction), separator))
        for gold, prediction in pairs
    )


def _counted(wanted_and_found: Iterable[tuple[Collection[str], Collection[str]]]) -> Counts:
    counts = Counts()
    for wanted, found in wanted_and_found:
        counts.add({(name,) for name in wanted}, {(name,) for name in found})
    return counts


def label_thresholds(pairs: Sequence[Pair]) -> list[LabelThreshold]:
    n_wanted, ranked = sum(len(gold.labels or ()) for gold, _ in pairs), _ranked(pairs)
    rows = []
    for threshold in _THRESHOLDS:
        found = [right for confidence, right in ranked if confidence >= threshold]
        score = label_score(sum(found), len(found), n_wanted)
        rows.append(LabelThreshold(threshold, score.precision, score.recall, score.f1))
    return rows


def label_calibration_error(pairs: Sequence[Pair]) -> float:
    """Of the labels that reach the lowest threshold. The many that plainly do not would hide it."""
    gaps: Counter[int] = Counter()
    ranked = _ranked(pairs)
    for confidence, right in ranked:
        gaps.update(
            {min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1): confidence - right}
        )
    return share(sum(map(abs, gaps.values())), len(ranked)) or 0.0


def _ranked(pairs: Iterable[Pair]) -> list[tuple[float, bool]]:
    """Each likely label's confidence, and whether it applies."""
    return [
        (rank.confidence, rank.intent in (gold.labels or ()))
        for gold, prediction in pairs
        for rank in prediction.ranking
        if rank.confidence >= _THRESHOLDS[0]
    ]
