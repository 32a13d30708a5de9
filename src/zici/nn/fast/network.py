"""The default: small pretrained convolutions over units, with known values as evidence.

From MLWA it keeps tagging characters, injecting words, and letting the intent guide the slots.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.fast.body import Body
from zici.nn.fast.calibration import Blend
from zici.nn.fast.embeddings import FeatureVectors
from zici.nn.fast.linear import LinearModel
from zici.nn.fast.well_formed import log_probability_well_formed
from zici.nn.layers import Dropout
from zici.nn.network import Network
from zici.runtime.session import REASONS
from zici.text.tags import N_PLACES
from zici.training.recipe import Config
from zici.training.tensors import IGNORED, Gold, Scores, Tensors

INTENT_WEIGHT = 3.0
_SMOOTHING = 0.05
_REFUSAL_WEIGHT = 2.0
_GUIDED_SHARE = 0.5  # The other sentences must learn their tags with no help from the intent.
# Less than a full CRF's 1, so that each position's own best tag is usually right as it stands.
_CRF_WEIGHT = 0.8


@dataclass(frozen=True)
class FastConfig(Config):
    n_vectors: int
    refuses: bool
    """Whether it tells commands from negations, questions and reports."""


class TagScores(nn.Module):
    """A tag's weights are its place's plus its slot's plus its own, so rare tags borrow."""

    def __init__(self, width: int, n_tags: int) -> None:
        super().__init__()
        n_slots = n_tags // N_PLACES
        self.place = nn.Linear(width, 1 + N_PLACES)
        self.slot = nn.Parameter(torch.zeros(n_slots, 1, width + 1))
        self.own = nn.Parameter(torch.zeros(n_slots, N_PLACES, width + 1))

    def weights(self) -> tuple[Tensor, Tensor]:
        """(tags, width) and (tags)"""
        places = torch.cat([self.place.weight, self.place.bias.unsqueeze(1)], 1)
        tags = torch.cat([places[:1], (places[1:] + self.slot + self.own).flatten(0, 1)])
        return tags[:, :-1], tags[:, -1]

    def forward(self, states: Tensor) -> Tensor:
        return F.linear(states, *self.weights())


class BlendedConvolutions(Network):
    """Reads `features`, (batch, units, columns), and `mask`. Its recipe fills the tables that
    come from the backbone or the data rather than from gradients."""

    decoding = "well_formed"
    scores_each_label = False
    """Whether the classes' probabilities are sigmoids, rather than a softmax."""
    intent_tags: Tensor
    """(classes, tags): how likely each tag is to be allowed in a sentence of each class."""
    intent_refusals: Tensor
    """(classes, reasons): what each class adds to each reason's logit."""
    centre: Tensor
    """A typical sentence vector. The heads read the difference from it."""

    def __init__(self, config: FastConfig) -> None:
        super().__init__(config)
        s, self.has_slots, self.blend = self.settings, config.n_tags > 1, Blend()
        self.linear = LinearModel(config.n_tokens, config.n_classes) if s.linear_cost else None
        self.features = FeatureVectors(config.n_tokens, config.n_vectors, s.width)
        self.body = Body(s.width, s.sentence_width, s.dropout)
        self.dropout = Dropout(s.dropout)
        self.intent = nn.Linear(self.body.vector_width, config.n_classes)
        self.refusal = nn.Linear(self.body.vector_width, len(REASONS)) if config.refuses else None
        self.register_buffer("centre", torch.zeros(self.body.vector_width), persistent=False)
        biases = torch.zeros(config.n_classes, len(REASONS))
        self.register_buffer("intent_refusals", biases, persistent=False)
        if self.has_slots:
            self.tags = TagScores(s.width, config.n_tags)
            allowed = torch.ones(config.n_classes, config.n_tags)
            self.register_buffer("intent_tags", allowed, persistent=False)

    def forward(self, inputs: Tensors, gold: Gold | None = None) -> Scores:
        return self._scores(self.features(inputs["features"]), inputs, gold)

    def _scores(self, x: Tensor, inputs: Tensors, gold: Gold | None) -> Scores:
        x = x.bfloat16() if torch.is_autocast_enabled(x.device.type) else x
        mask = inputs["mask"].unsqueeze(-1).to(x.dtype)
        x, vector = self.body.encode(x, mask)
        centred = self.dropout(vector - self.centre)
        intents = self.intent(centred)
        if self.linear and not self.training:  # It is always right about its own training data.
            linear = self.linear(inputs["features"], inputs.get("letters"), self.blend)
            intents = intents * self.blend.scale + linear
        elif not self.training:
            intents = intents * self.blend.scale + F.pad(
                intents.new_zeros(intents.size(1) - 1), (0, 1), value=self.blend.out_of_scope_bias
            )
        # The best intent guides the rest, even where no intent at all is likelier.
        best = intents[:, : max(intents.size(1) - 1, 1)].argmax(1)
        refusals = self.refusal(centred) if self.refusal else None
        if refusals is not None and not self.training:
            refusals = refusals + self.intent_refusals[best]
        if not self.has_slots:
            return Scores(intents, centred, refusals=refusals)

        if gold is not None:
            is_known = (gold.intents != IGNORED) & (gold.intents < intents.size(1) - 1)
            best = torch.where(is_known, gold.intents, best)
        priors = self.intent_tags[best].log().unsqueeze(1)
        if gold is not None:
            priors = priors * (torch.rand_like(priors[..., :1]) < _GUIDED_SHARE)
        tags = self.tags(self.body.contextualise(x, vector, mask)) + priors
        return Scores(intents, centred, tags, refusals=refusals)

    def loss(self, inputs: Tensors, gold: Gold) -> Tensor:
        x = self.features(inputs["features"])
        if epsilon := self.settings.adversarial:
            probe = x.detach().requires_grad_()
            loss = self.loss_of(self._scores(probe, inputs, gold), gold)
            [gradient] = torch.autograd.grad(loss, probe)
            length = epsilon * (x.detach() * inputs["mask"][..., None]).norm(
                dim=(1, 2), keepdim=True
            )
            x = x + length * F.normalize(gradient, dim=(1, 2))  # type: ignore[arg-type]
        return self.loss_of(self._scores(x, inputs, gold), gold)

    def loss_of(self, scores: Scores, gold: Gold) -> Tensor:
        loss = INTENT_WEIGHT * F.cross_entropy(
            scores.intents.float(),
            gold.intents,
            reduction="sum",
            label_smoothing=_SMOOTHING,
        )
        if scores.refusals is not None and gold.refusals is not None:
            loss = loss + _REFUSAL_WEIGHT * F.cross_entropy(
                scores.refusals.float(), gold.refusals, reduction="sum", label_smoothing=0.02
            )
        if scores.tags is not None:
            log_probabilities = scores.tags.float().log_softmax(-1)
            tags = F.nll_loss(log_probabilities.flatten(0, 1), gold.tags.flatten(), reduction="sum")
            well_formed = log_probability_well_formed(log_probabilities, gold.tags != IGNORED).sum()
            loss = loss + tags + _CRF_WEIGHT * well_formed
        return loss / len(gold.intents)
