"""`fast`'s linear half: the support vector machine's margins, and how novel a text is."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.fast.calibration import Blend
from zici.svm import Svm
from zici.training.tensors import Tensors
from zici.values.unit_features import SOUND_PAIR, UNIT, WORD, UnitFeaturizer

_NOVELTY = 2.5
"""What the out-of-scope logit gains when all of one column is novel."""
_OUT_OF_SCOPE_MARGIN = 8.0
"""What it gains at the machine's margin for being out of scope."""


class LinearModel(nn.Module):
    """With few examples this beats a network, and with many it errs in other places."""

    table: Tensor
    """(features, classes + 3): the machine's table, its novelty, and whether it is a unit."""
    intercepts: Tensor

    def __init__(self, n_features: int, n_classes: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.ones(n_features, n_classes + 3), persistent=False)
        self.register_buffer("intercepts", torch.zeros(n_classes - 1), persistent=False)

    def load(self, featurizer: UnitFeaturizer, svm: Svm, familiar: NDArray[np.bool_]) -> None:
        """`familiar` marks the features that the user's own texts have."""
        table = np.pad(svm.table, [(0, 0), (0, 2)])
        for column in (UNIT, SOUND_PAIR, WORD):
            ids = slice(*featurizer.first_ids[column : column + 2])
            table[1 + column, -2], table[ids, -2] = 1, ~familiar[ids]
        table[1 + UNIT, -1] = table[slice(*featurizer.first_ids[UNIT : UNIT + 2]), -1] = 1
        self.table, self.intercepts = torch.from_numpy(table), torch.from_numpy(svm.intercepts)

    def forward(self, inputs: Tensors, weight: float) -> Tensor:
        """(batch, classes), less the `bias`."""
        n_intents, table = len(self.intercepts), self.table
        weights = table.new_tensor([weight] * n_intents + [_OUT_OF_SCOPE_MARGIN, 1, _NOVELTY, 1])
        if exporting := torch.onnx.is_in_onnx_export():  # The export multiplies the table, once.
            table = (table * weights).half()
        sums = F.embedding(inputs["units"], table).float().sum((1, 2))
        if "letters" in inputs:
            sums = sums + F.embedding(inputs["letters"], table).float().sum(1)
        sums = sums if exporting else sums * weights
        margins, squared_length, novelty, n_units = torch.split(sums, [n_intents + 1, 1, 1, 1], 1)
        last_class = weights.new_tensor([[0] * n_intents + [1]])
        return (margins / squared_length.sqrt()).addmm(novelty / n_units, last_class)

    def bias(self, blend: Blend) -> Tensor:
        return F.pad(self.intercepts * blend.linear_scale, (0, 1), value=blend.out_of_scope_bias)
