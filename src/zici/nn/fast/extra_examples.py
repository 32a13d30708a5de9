"""The sentences that teach a Chinese assistant what not to act on, and what else to expect."""

import random
from collections.abc import Iterator

from zici.data.utterance import Dataset, Utterance
from zici.nn.fast.augmentation import Variants
from zici.nn.fast.background import Background, out_of_scope
from zici.nn.fast.complaints import Complaints
from zici.nn.fast.examples import Encoder
from zici.nn.fast.foreign import ForeignCommands, closed_slots
from zici.nn.fast.frozen import Analysis, FrozenBackbone
from zici.nn.fast.misplaced import MisplacedValues
from zici.nn.fast.remarks import Remarks
from zici.nn.fast.speech_acts import COMMAND, SpeechActs
from zici.training.tensors import Example

# For each of the data's first hundred or so examples, and for a tenth of the rest.
_OTHERS, _FOREIGN, _MISPLACED, _WRAPPED, _BORROWED, _REMARKS = 0.6, 0.5, 0.5, 0.6, 0.9, 0.25
_COMPLAINTS = 8  # For each intent that asks for more or less of something.
_TALK, _MOST_TALK = 0.4, 800
_NOUN_SENTENCES = 1500
_AMPLE = 30_000  # An epoch borrows at most this over the number of examples: large data needs none.


class ExtraExamples:
    def __init__(
        self,
        data: Dataset,
        own: list[Utterance],
        analysis: Analysis,
        backbone: FrozenBackbone,
        is_small: bool,
    ) -> None:
        """`own` are some of the data's in-scope sentences, and `analysis` is of those."""
        self.acts = SpeechActs(own, analysis, backbone.samples)
        self.background = Background(own, analysis, backbone)
        self._complaints = Complaints(own)
        others = [sample.text for sample in self.background.others[:_NOUN_SENTENCES]]
        closed = closed_slots(data)
        self._foreign = ForeignCommands(data, closed, own, others, backbone)
        plain_slots = closed | set(data.slot_types)
        self._misplaced = MisplacedValues(own, self.background.others, plain_slots)
        # Larger data has such sentences of its own.
        self._remarks = Remarks(own if is_small else [], backbone.samples)
        # Each of many examples claims more wording, so more talk must hold its ground.
        self._n_talk = 0 if is_small else min(round(_TALK * len(data)), _MOST_TALK)
        self._closed = {*data.complete, *data.slot_types}
        self._size = min(len(data), 120 + 0.1 * len(data))
        self._borrowed_size = min(self._size, _AMPLE / len(data))

    def epoch(self, encoder: Encoder, variants: Variants, rng: random.Random) -> Iterator[Example]:
        def times(share: float, sentences: object) -> range:
            return range(round(share * self._size) if sentences else 0)

        background, acts = self.background, self.acts
        for _ in times(_OTHERS, background.others):
            [sample] = rng.choices(background.others, cum_weights=background.other_weights)
            yield encoder.other(*out_of_scope(sample))
        talk = background.talk if self._n_talk else []
        for sample in rng.sample(talk, min(self._n_talk, len(talk))):
            yield encoder.other(*out_of_scope(sample))
        for _ in times(_FOREIGN, self._foreign.frames):
            yield encoder.other(self._foreign.draw(rng))
        for _ in times(_MISPLACED, self._misplaced.values):
            yield encoder.other(self._misplaced.draw(rng))
        for _ in times(_WRAPPED, acts.commands):
            command = variants.with_other_values(rng.choice(acts.commands))
            utterance, refusal = acts.wrapped(command, rng)
            yield encoder.own(utterance)._replace(refusal=refusal)
        for _ in times(_REMARKS, self._remarks.commands):
            utterance = self._remarks.draw(rng)
            yield encoder.own(utterance)._replace(refusal=acts.refusal(utterance))
        for _ in range(_COMPLAINTS * len(self._complaints.directions)):
            yield encoder.other(self._complaints.draw(rng), COMMAND)
        for _ in times(_BORROWED * self._borrowed_size / self._size, background.borrowed):
            [(utterance, refusal)] = rng.choices(
                background.borrowed, cum_weights=background.borrowed_weights
            )
            if any(slot.name in self._closed for slot in utterance.slots):
                utterance = variants.with_other_values(utterance)
            yield encoder.other(utterance, refusal)
