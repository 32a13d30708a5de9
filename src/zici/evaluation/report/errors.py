"""The sentences that a report lists, and what each can be found by."""

from collections import Counter
from collections.abc import Iterator

from zici.data.utterance import OUT_OF_SCOPE
from zici.evaluation.comparison import Comparison
from zici.evaluation.judging import given_labels, slot_set, wrong_labels, wrong_values
from zici.evaluation.label_sets import parents_of
from zici.evaluation.phrases import say
from zici.evaluation.run import Run
from zici.evaluation.scores import cell
from zici.evaluation.tables import TITLES, title

Filter = tuple[str, str]
"""As in the page's address, such as `("kind", "wrong_action")` or `("slot", "city")`."""

KIND_OF_SCORE = {
    "wrong_action": "wrong_action",
    "wrongly_refused": "wrongly_refused",
    "wrong_slot": "wrong_slot",
    "intent_accuracy": "intent",
    "micro_f1": "labels",
    "precision": "extra_label",
    "recall": "missed_label",
    "parent_f1": "parent",
    "slot_f1": "slots",
    "overall_accuracy": "intent_or_slots",
}
"""The kind that lists a score's mistakes."""


class Errors:
    def __init__(self, run: Run, comparison: Comparison | None) -> None:
        self.run, self.comparison = run, comparison
        self.filters: dict[int, list[Filter]] = {}
        """By index. Those that got worse lead, then the other errors, each surest first."""
        wrong = [index for index, faults in enumerate(run.faults) if faults]
        for indices in (comparison.worse if comparison else [], wrong):
            for index in sorted(indices, key=lambda index: -run.predictions[index].confidence):
                if index not in self.filters:
                    self.filters[index] = list(self._filters(index))
        for kind, indices in self._changes():
            for index in indices:
                self.filters.setdefault(index, []).append(("kind", kind))
        self.counts = Counter(one for filters in self.filters.values() for one in filters)

    def kinds(self) -> dict[str, str]:
        """Those that some sentence has, to their titles."""
        changes = {"worse": say("Worse"), "better": say("Better")}
        titles: dict[str, str] = (
            changes
            | {
                "wrong_action": TITLES["wrong_action"],
                "wrongly_refused": TITLES["wrongly_refused"],
                "wrong_slot": TITLES["wrong_slot"],
                "accepted": say("Out of scope, accepted"),
                "intent": say("Wrong intent"),
                "labels": say("Wrong labels"),
                "extra_label": say("Extra label"),
                "missed_label": say("Missed label"),
                "parent": say("Wrong parent"),
                "slots": say("Wrong slots"),
                "intent_or_slots": say(
                    "Wrong labels or slots" if self.run.has_labels else "Wrong intent or slots"
                ),
            }
            | {
                f"{change}_{name}": say("{}: {}", way, title(self.run, name))
                for change, way in changes.items()
                for name in self.run.headlines
            }
        )
        return {kind: words for kind, words in titles.items() if self.counts["kind", kind]}

    def _changes(self) -> Iterator[tuple[str, list[int]]]:
        if comparison := self.comparison:
            yield from (("worse", comparison.worse), ("better", comparison.better))
            for name in self.run.headlines:
                yield f"worse_{name}", comparison.losses[name]
                yield f"better_{name}", comparison.gains[name]

    def _filters(self, index: int) -> Iterator[Filter]:
        run = self.run
        gold, prediction, faults = run.utterances[index], run.predictions[index], run.faults[index]
        # A refusal is worth listing even where the outcomes do not lead.
        shown = faults.keys() & {*run.headlines, *["wrongly_refused"] * (not run.has_labels)}
        yield from (("kind", kind) for name, kind in KIND_OF_SCORE.items() if name in shown)
        if run.by is not None:
            yield "group", cell(gold, run.by) or "-"
        if run.has_labels:
            yield from (("intent", label) for label in sorted(wrong_labels(gold, prediction)))
            both = gold.labels or (), given_labels(prediction)
            wanted, found = (parents_of(labels, run.parent_separator) for labels in both)
            yield from (("parent", parent) for parent in sorted(wanted ^ found))
        else:
            intents = dict.fromkeys([gold.intent, prediction.best_intent])
            yield from (("intent", intent) for intent in intents if intent)
        if gold.intent == OUT_OF_SCOPE:
            yield "kind", "accepted"
            return
        if "intent_accuracy" in shown:
            yield from (("gold", gold.intent or ""), ("best", prediction.best_intent or ""))
        spans = slot_set(gold.slots) ^ slot_set(prediction.slots) | wrong_values(gold, prediction)
        yield from (("slot", label) for label in sorted({label for label, _, _ in spans}))
