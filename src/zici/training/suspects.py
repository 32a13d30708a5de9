"""Examples whose intent is likely wrong, found by cross-validating a linear model."""

import numpy as np

from zici.data.request import Request
from zici.data.utterance import Dataset
from zici.evaluation.findings import Finding
from zici.linear.svm import Svm
from zici.linear.vocabulary import Vocabulary
from zici.pretrained.backbone import load_backbone
from zici.text.segmenter import Segmenter
from zici.text.units import Splitter
from zici.training.cross_validation import assign_folds
from zici.values.ngram_features import NgramFeaturizer

_FOLDS = 5
_MAX_FEATURES = 100_000
_MAX_WEIGHTS = 20_000_000  # With many intents, only the commoner features are kept.
_COST = 0.3  # A low C keeps the wrong labels themselves from bending the model.
_MIN_LEAD = 0.5  # In margins, where a clear case of each side is 2 apart.


def suspects(data: Dataset) -> list[Finding]:
    """The most suspect first."""
    data = data.with_utterances(u for u in data if u.intent is not None)
    intents, splitter = data.intents, Splitter.fit(data)
    if len(intents) < 2 or len({splitter.key(u.text) for u in data}) < _FOLDS:
        return []
    max_features = min(_MAX_FEATURES, _MAX_WEIGHTS // len(intents))
    featurizer = NgramFeaturizer.fit(data, splitter, Segmenter())
    ids = {intent: index for index, intent in enumerate(intents)}
    encoded = [featurizer.encode(Request(u.text)) for u in data]
    vocabulary = Vocabulary(featurizer, encoded, load_backbone().keys, max_features)
    counts = vocabulary.counts
    gold = np.array([ids[u.intent or ""] for u in data])
    folds, margins = np.array(assign_folds(data, _FOLDS, 0)), np.zeros((len(data), len(intents)))
    for fold in range(_FOLDS):
        rest = folds != fold
        svm = Svm(vocabulary, counts[rest], gold[rest].tolist(), len(intents), _COST)
        margins[~rest] = svm.margins(counts[~rest])
    best = margins.argmax(1)
    leads = margins.max(1) - margins[range(len(data)), gold]
    findings = []
    for row in np.argsort(-leads, kind="stable")[: (leads > _MIN_LEAD).sum()]:
        if (u := data.utterances[row]).template:
            continue
        message = f"{u.text[:60]!r} is labelled {u.intent!r} but reads like {intents[best[row]]!r}"
        findings.append(Finding("warning", "suspect-label", u.place, message))
    return findings
