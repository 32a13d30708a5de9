"""From a graph's outputs to predictions."""

from collections.abc import Sequence
from itertools import repeat
from operator import truediv
from typing import Any

from numpy.typing import NDArray

from zici.data.prediction import PredictedSlot, Prediction, RankedIntent
from zici.data.request import Request
from zici.runtime.file.manifest import Decoding
from zici.runtime.session import REASONS
from zici.text.featurizer import Featurizer
from zici.text.tags import END, SINGLE, Labels, best_spans, first_tag, read_tags

RANKING_SIZE = 10
CONFIDENCE_STEPS = 10_000
_STEPS = repeat(float(CONFIDENCE_STEPS))

Views = tuple[Sequence[int], Sequence[int], Sequence[int], Sequence[int], Any]
"""A batch's `ranked`, `confidences`, `refusal` and `tags`, each flat or else empty, and its
`tag_scores`. They are memoryviews, as those are much quicker than arrays to read a few items of."""


class Decoder:
    def __init__(
        self, featurizer: Featurizer, outputs: list[str], labels: Labels, decoding: Decoding
    ) -> None:
        """`outputs` are those that the graph has."""
        self._spans, self._searches = featurizer.spans, decoding == "well_formed"
        self._intent_name = labels.intents.__getitem__
        self._n_ranked = min(RANKING_SIZE, len(labels.intents))
        self._labels = [(*label, first_tag(index)) for index, label in enumerate(labels.slots)]
        self.outputs = ["ranked", "confidences"] if labels.intents else []
        self.outputs += [name for name in ("refusal", "tags") if name in outputs]
        self.outputs += ["tag_scores"] * bool(labels.slots)

    def views(self, arrays: Sequence[NDArray[Any]]) -> Views:
        """Of the arrays for `outputs`."""
        named = dict(zip(self.outputs, arrays, strict=True))
        scores = named.pop("tag_scores", None)
        if scores is not None and "tags" not in named:
            named["tags"] = scores.argmax(2)
        ranked, confidences, reasons, tags = (
            named[name].ravel().data if name in named else ()
            for name in ("ranked", "confidences", "refusal", "tags")
        )
        return ranked, confidences, reasons, tags, None if scores is None else scores.data

    def predictions(self, requests: Sequence[Request], views: Views) -> list[Prediction]:
        """Best guesses: nothing is rejected yet, and each slot's value is its text."""
        ranked, confidences, reasons, tags, scores = views
        names, chances = map(self._intent_name, ranked), map(truediv, confidences, _STEPS)
        ranks = [*map(RankedIntent, names, chances)]
        n_ranked, length = self._n_ranked, len(tags) // len(requests)
        predictions, row = [], 0
        for request in requests:
            text = request.text
            slots: list[PredictedSlot] = []
            spans, well_formed = read_tags(tags[row * length : (row + 1) * length])
            if not well_formed and self._searches:
                spans = best_spans(scores.obj[row])
            # With as many positions as characters, each position is its character.
            offsets = self._spans(request) if spans and length != len(text) else None
            for label, first, last in spans:
                start, end = (offsets[first][0], offsets[last][1]) if offsets else (first, last + 1)
                name, role, group, begin = self._labels[label]
                if first == last:
                    chance = scores[row, first, begin + SINGLE]
                else:
                    chance, of_end = scores[row, first, begin], scores[row, last, begin + END]
                    chance = of_end if of_end < chance else chance
                said = text[start:end]
                confidence = int(chance * CONFIDENCE_STEPS) / CONFIDENCE_STEPS
                slots.append(PredictedSlot(name, start, end, said, said, confidence, role, group))
            if ranking := ranks[row * n_ranked : (row + 1) * n_ranked]:
                best = ranking[0]
                prediction = Prediction(text, best.intent, best.confidence, slots, ranking)
                if reasons and reasons[row]:
                    prediction.reason = REASONS[reasons[row]]
            else:
                prediction = Prediction(text, None, 0.0, slots, ranking)
            predictions.append(prediction)
            row += 1  # noqa: SIM113  (`enumerate` costs a lone text more.)
        return predictions
