"""The backbone while it is pretrained: its body, and the heads that teach it."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from scripts.backbone import examples
from scripts.backbone.examples import Batch
from zici.nn.fast.body import Body
from zici.pretrained.backbone import ACTS
from zici.training.tensors import IGNORED

WIDTH, SENTENCE_WIDTH = 128, 192
_HIDDEN = torch.tensor([0.04, 0.1, 0.12, 0.15, 0.15])  # How often each column's feature is.
_LOSS_WEIGHTS = {"bert": 4.0, "sentence": 5.0, "word": 0.3, "intent": 0.5, "act": 1.0, "slot": 1.0}
_LOSS_WEIGHTS |= {"kind": 0.3, "topic": 0.5}


class Student(nn.Module):
    descriptions: Tensor
    own_rows: Tensor

    def __init__(self, descriptions: Tensor, is_common: Tensor, sizes: dict[str, int]) -> None:
        """Most words are in no sentence, so a vector is computed from the teachers' description.
        Only a common row also learns a part of its own."""
        super().__init__()
        self.register_buffer("descriptions", descriptions.bfloat16(), persistent=False)
        self.register_buffer("own_rows", is_common.cumsum(0) * is_common, persistent=False)
        self.own = nn.Embedding(int(is_common.sum()) + 1, WIDTH, padding_idx=0)
        self.own.weight.data.mul_(0.02)
        n_inputs = descriptions.size(1)
        self.projections = nn.Linear(n_inputs, 2 * WIDTH, bias=False)  # For units, and for words.
        self.projections.weight.data.mul_(0.6)
        self.hidden = nn.Sequential(nn.Linear(n_inputs, 256), nn.GELU(), nn.Linear(256, WIDTH))
        self.n_units = sizes["units"]
        self.body = Body(WIDTH, SENTENCE_WIDTH, dropout=0.0)
        vector_width = self.body.vector_width
        self.bert = nn.Linear(WIDTH, examples.UNIT_WIDTH)
        self.sentence = nn.Linear(vector_width, examples.MEAN_WIDTH + examples.MINILM_WIDTH)
        self.word = nn.Linear(WIDTH, 4 + sizes["parts_of_speech"])
        self.intent = nn.Linear(vector_width, sizes["intents"])
        self.act = nn.Linear(vector_width, len(ACTS))
        self.place = nn.Linear(WIDTH, 5)
        self.slot = nn.Linear(WIDTH, sizes["slots"])
        self.kind = nn.Linear(WIDTH, sizes["kinds"])
        self.topic = nn.Linear(vector_width, sizes["topics"])

    def vectors(self, rows: Tensor) -> Tensor:
        described = self.descriptions[rows].to(self.own.weight.dtype)
        as_unit, as_word = self.projections(described).chunk(2, -1)
        projected = torch.where((rows <= self.n_units).unsqueeze(1), as_unit, as_word)
        vectors = projected + self.hidden(described) + self.own(self.own_rows[rows])
        return vectors * (rows > 0).unsqueeze(1)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Each loss that the batch has targets for."""
        rows = batch["rows"] * (torch.rand(batch["rows"].shape) > _HIDDEN)
        distinct, places = rows.unique(return_inverse=True)
        distinct = F.pad(distinct, (0, -len(distinct) % 256))  # Each new shape compiles a kernel.
        x = F.embedding_bag(places.flatten(0, 1), self.vectors(distinct), mode="sum")
        x, vector = self.body.encode(x.view(*rows.shape[:2], -1).bfloat16())
        states = self.body.contextualise(x, vector).flatten(0, 1)
        losses = {}
        if "bert" in batch:
            losses["bert"] = F.mse_loss(self.bert(states), batch["bert"].flatten(0, 1))
            losses["sentence"] = F.mse_loss(self.sentence(vector), batch["sentence"])
        if "words" in batch:
            logits, (tags, places) = self.word(states), batch["words"].flatten(0, 1).t()
            losses["word"] = _entropy(logits[:, :4], places) + _entropy(logits[:, 4:], tags)
        if "intent" in batch:
            dropped = F.dropout(vector, 0.1)
            losses["intent"] = _entropy(self.intent(dropped), batch["intent"], 0.1)
            losses["act"] = _entropy(self.act(dropped), batch["act"], 0.02)
        if "topic" in batch:
            losses["topic"] = _entropy(self.topic(F.dropout(vector, 0.1)), batch["topic"], 0.1)
        if "slots" in batch:
            names, kinds, places = batch["slots"].flatten(0, 1).t()
            losses["slot"] = _entropy(self.place(states), places, 0.02)
            losses["slot"] += 0.3 * _entropy(self.slot(states), names, 0.1)
            losses["kind"] = _entropy(self.kind(states), kinds, 0.1)
        return losses


def total(losses: dict[str, Tensor]) -> Tensor:
    return torch.stack([_LOSS_WEIGHTS[name] * loss.float() for name, loss in losses.items()]).sum()


def _entropy(logits: Tensor, targets: Tensor, smoothing: float = 0.0) -> Tensor:
    summed = F.cross_entropy(logits, targets, reduction="sum", label_smoothing=smoothing)
    return summed / (targets != IGNORED).sum().clamp(min=1)
