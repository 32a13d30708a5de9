"""Examples whose intent or labels are likely wrong, found by cross-validating a linear model."""

from collections import Counter

import numpy as np

from zici.data.label_sets import with_labels
from zici.data.request import Request
from zici.data.utterance import Dataset
from zici.evaluation.findings import Finding
from zici.linear.svm import Svm
from zici.linear.vocabulary import Vocabulary
from zici.pretrained.backbone import load_backbone
from zici.text.segmenter import Segmenter
from zici.text.tags import Labels
from zici.text.units import Splitter
from zici.training.cross_validation import assign_folds
from zici.values.ngram_features import NgramFeaturizer

_FOLDS = 5
_MAX_FEATURES = 100_000
_MAX_WEIGHTS = 20_000_000  # With many intents, only the commoner features are kept.
_MAX_ROWS = 20_000  # That a model learns from. Each further row costs more than the last.
_ROWS_A_LABEL = 100  # So that a sample does not lose the rare labels.
_COST = 0.3  # A low C keeps the wrong labels themselves from bending the model.
_MIN_LEAD = 0.5  # In margins, where a clear case of each side is 2 apart.
_EXTRA_BELOW, _COMMON = -1.0, 20


def suspects(data: Dataset) -> list[Finding]:
    """The most suspect first."""
    data = data.with_utterances(u for u in data if u.intent or u.labels is not None)
    intents, splitter = data.intents, Splitter.fit(data)
    if len(intents) < 2 or len({splitter.key(u.text) for u in data}) < _FOLDS:
        return []
    max_features = min(_MAX_FEATURES, _MAX_WEIGHTS // len(intents))
    featurizer = NgramFeaturizer.fit(data, splitter, Segmenter())
    encoded = [featurizer.encode(Request(u.text)) for u in data]
    vocabulary = Vocabulary(featurizer, encoded, load_backbone().keys, max_features)
    counts = vocabulary.counts
    labels = Labels(intents, [])
    if several := data.has_several_labels:
        gold = labels.applying(with_labels(data, {}))
    else:
        gold = np.array([labels.class_ids[u.intent] for u in data])
    folds, margins = np.array(assign_folds(data, _FOLDS, 0)), np.zeros((len(data), len(intents)))
    chances, rng = _chances(data), np.random.default_rng(0)
    for fold in range(_FOLDS):
        judged = folds == fold
        learnt = ~judged & (rng.random(len(data)) < chances)
        svm = Svm(vocabulary, counts[learnt], gold[learnt], len(intents), _COST)
        margins[judged] = svm.margins(counts[judged])
    if several:
        return _suspect_labels(data, gold, margins)
    best = margins.argmax(1)
    leads = margins.max(1) - margins[range(len(data)), gold]
    findings = []
    for row in np.argsort(-leads, kind="stable")[: (leads > _MIN_LEAD).sum()]:
        if (u := data.utterances[row]).template:
            continue
        message = f"{u.text[:60]!r} is labelled {u.intent!r} but reads like {intents[best[row]]!r}"
        findings.append(Finding("warning", "suspect-label", u.place, message))
    return findings


def _chances(data: Dataset) -> np.ndarray:
    """Of each row, to be learnt from when another fold is judged. Only large data is sampled."""
    sizes = Counter(name for u in data for name in u.label_names)
    rarest = np.array([min(map(sizes.__getitem__, u.label_names), default=len(data)) for u in data])
    shares = np.maximum(_MAX_ROWS / len(data), _ROWS_A_LABEL / rarest)
    return np.asarray(shares * _FOLDS / (_FOLDS - 1))


def _suspect_labels(data: Dataset, applies: np.ndarray, margins: np.ndarray) -> list[Finding]:
    """A rare label's margins are low even where it applies, so only a common one can be extra."""
    doubts = np.where(applies, (_EXTRA_BELOW - margins) * (applies.sum(0) >= _COMMON), margins)
    names, worst, findings = data.intents, doubts.max(1), []
    for row in np.argsort(-worst, kind="stable")[: (worst > 0).sum()]:
        u, label = data.utterances[row], doubts[row].argmax()
        problem = "does not read like its label" if applies[row, label] else "may lack the label"
        message = f"{u.text[:60]!r} {problem} {names[label]!r}"
        findings.append(Finding("warning", "suspect-label", u.place, message))
    return findings
