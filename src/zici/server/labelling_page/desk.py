"""One sitting: the decisions so far, the queue, and the models. It serves one call at a time."""

from concurrent.futures import Future

from msgspec import Struct

from zici.data.utterance import Dataset, SlotLabel, Utterance
from zici.errors import InputError, ZiciError
from zici.labelling.journal import Decision, Journal
from zici.labelling.rounds import SPOT_CHECK_EVERY, Plan, Round
from zici.labelling.scoreboard import Scoreboard, Standing
from zici.labelling.suggestions import Suggestion
from zici.server.labelling_page.trainer import Trainer
from zici.server.web.failures import log

_SHOWN = 6


class Card(Struct):
    suggestion: Suggestion
    is_spot_check: bool


class View(Struct):
    """All that the page shows."""

    file: str
    queue: list[Card]
    is_finished: bool
    intents: list[str]
    slots: list[SlotLabel]
    n_labelled: int
    n_skipped: int
    n_unlearnt: int
    """The changes since the latest training began."""
    retrain_every: int
    n_trainings: int
    is_training: bool
    training_problem: str | None
    has_dev: bool
    standing: Standing


class Desk:
    def __init__(
        self, data: Dataset, dev: Dataset | None, journal: Journal, plan: Plan, retrain_every: int
    ) -> None:
        self._data, self._dev, self._journal, self._plan = data, dev, journal, plan
        self._labels = data.intents, data.slot_labels
        self._retrain_every = retrain_every
        self._trainer, self._scoreboard = Trainer(plan), Scoreboard()
        self._learnt: set[Utterance] = set()
        self._training: Future[Round] | None = None
        self._problem: str | None = None
        self._n_trainings = 0

    def open(self) -> None:
        """Trains the first model, and raises whatever is wrong with the data."""
        self._take(self._start_training().result())

    def close(self) -> None:
        self._trainer.close()

    def retrain(self) -> None:
        self._training = self._training or self._start_training()

    def decide(
        self, text: str, old: Decision | None, new: Decision | None, is_spot_check: bool
    ) -> Decision | None:
        if text not in self._plan.counts:
            raise InputError("the text is not in the logs")
        return self._journal.swap(text, old, new, is_spot_check)

    def view(self) -> View:
        self._collect()
        entries, queue = self._journal.entries(), self._queue()
        labelled = Dataset([entry.example for entry in entries if entry.decision.intent])
        n_unlearnt = len(self._learnt.symmetric_difference(self._lessons()))
        needs_more = not (queue or self._round.is_last or self._problem)
        if needs_more or n_unlearnt >= self._retrain_every:
            self.retrain()
        checks = [e.example for e in entries if e.is_spot_check and e.decision.intent]
        return View(
            file=self._journal.path.name,
            queue=queue,
            is_finished=not queue and self._round.is_last,
            intents=sorted({*self._labels[0], *labelled.intents}),
            slots=list(dict.fromkeys([*self._labels[1], *labelled.slot_labels])),
            n_labelled=len(labelled),
            n_skipped=len(entries) - len(labelled),
            n_unlearnt=n_unlearnt,
            retrain_every=self._retrain_every,
            n_trainings=self._n_trainings,
            is_training=self._training is not None,
            training_problem=self._problem,
            has_dev=self._dev is not None,
            standing=self._scoreboard.standing(self._dev.utterances if self._dev else checks),
        )

    def _lessons(self) -> list[Utterance]:
        """Spot checks stay out of training for as long as they measure it."""
        return [
            entry.example
            for entry in self._journal.entries()
            if entry.decision.intent and not (entry.is_spot_check and self._plan.spot_checks)
        ]

    def _queue(self) -> list[Card]:
        decided = {entry.text for entry in self._journal.entries()}
        picks, checks = (
            [Card(s, is_spot_check) for s in suggestions if s.text not in decided]
            for suggestions, is_spot_check in [
                (self._round.picks, False),
                (self._round.spot_checks, True),
            ]
        )
        queue = []
        for turn in range(len(decided) + 1, len(decided) + 1 + _SHOWN):
            due = (picks or checks) if turn % SPOT_CHECK_EVERY else (checks or picks)
            if due:
                queue.append(due.pop(0))
        return queue

    def _start_training(self) -> Future[Round]:
        lessons = self._lessons()
        self._learnt = set(lessons)
        decided = [one.text for one in (*self._journal.entries(), *(self._dev or ()))]
        return self._trainer.start(self._data.with_utterances([*self._data, *lessons]), decided)

    def _collect(self) -> None:
        if not (self._training and self._training.done()):
            return
        finished, self._training = self._training, None
        if error := finished.exception():
            self._problem = str(error) if isinstance(error, ZiciError) else type(error).__name__
            log.error("training failed: %s", self._problem)
        else:
            self._take(finished.result())

    def _take(self, played: Round) -> None:
        self._round, self._problem = played, None
        self._n_trainings += 1
        self._scoreboard.add(played.model)
