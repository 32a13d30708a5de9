"""A left-to-right LSTM that is fed its own last label."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zici.nn.layers import Dropout
from zici.nn.layers.adapter import WordAdapter, mix


class FeedbackDecoder(nn.Module):
    """h_t = LSTM([x_t; y_(t-1)]), decoded greedily. An adapter mixes a word into each h_t."""

    def __init__(
        self,
        input_width: int,
        width: int,
        n_labels: int,
        label_width: int,
        dropout: float,
        teacher_forcing: float,
        adapter: WordAdapter | None = None,
    ) -> None:
        super().__init__()
        self.start = n_labels
        self.teacher_forcing = teacher_forcing
        self.dropout = Dropout(dropout)
        self.labels = nn.Embedding(n_labels + 1, label_width)
        self.lstm = nn.LSTM(input_width + label_width, width, batch_first=True)
        self.adapter = adapter
        self.output = nn.Linear(width, n_labels)

    def forward(
        self, x: Tensor, gold: Tensor | None = None, words: Tensor | None = None
    ) -> tuple[Tensor, Tensor | None]:
        """Logits (batch, positions, labels), and with an adapter the word's weight at each.

        x is (batch, positions, input_width), gold (batch, positions), and words
        (batch, positions, width). One draw a batch decides whether gold labels are fed.
        """
        x = self.dropout(x)
        if gold is not None and torch.rand(()) < self.teacher_forcing:
            fed = gold.clamp(min=0)
        else:
            with torch.no_grad():
                fed = self._own_labels(x, words)
        # With the fed labels known, the whole sentence is one fused call.
        previous = torch.cat([torch.full_like(fed[:, :1], self.start), fed[:, :-1]], 1)
        states = self.lstm(torch.cat([x, self.dropout(self.labels(previous))], -1))[0]
        weights = None
        if self.adapter:
            states, weights = self.adapter(states, words)
        return self.output(states), weights

    def _own_labels(self, x: Tensor, words: Tensor | None) -> Tensor:
        input_weight, state_weight, input_bias, state_bias = self.lstm.parameters()
        split = self.lstm.input_size - self.labels.embedding_dim
        adapter, unused = self.adapter, (x, x, False)  # ONNX loops take no optional tensors.
        labels: Tensor = _greedy(
            F.linear(x, input_weight[:, :split], input_bias + state_bias),
            F.linear(self.labels.weight, input_weight[:, split:]),
            state_weight.t(),
            self.output.weight.t(),
            self.output.bias,
            *((words, adapter.keys(words), True) if adapter and words is not None else unused),
        )
        return labels


@torch.jit.script_if_tracing  # type: ignore[untyped-decorator]
def _greedy(
    input_gates: Tensor,
    label_gates: Tensor,
    state_weight: Tensor,
    output_weight: Tensor,
    output_bias: Tensor,
    words: Tensor,
    keys: Tensor,
    adapts: bool,
) -> Tensor:
    state = torch.zeros_like(input_gates[:, 0, : state_weight.size(0)])
    cell = state
    fed = label_gates[-1:].expand(input_gates.size(0), -1)
    labels = torch.zeros_like(state[:, :1], dtype=torch.long)
    for t in range(input_gates.size(1)):
        i, f, g, o = (input_gates[:, t] + fed + state @ state_weight).chunk(4, 1)
        cell = f.sigmoid() * cell + i.sigmoid() * g.tanh()
        state = o.sigmoid() * cell.tanh()
        read = state
        if adapts:
            read = mix(state, words[:, t], keys[:, t])[0]
        label = (read @ output_weight + output_bias).argmax(1)
        fed = label_gates.index_select(0, label)
        labels = torch.cat([labels, label.unsqueeze(1)], 1)
    return labels[:, 1:]
