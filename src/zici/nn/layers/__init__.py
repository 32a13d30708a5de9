"""Layers that the architectures share. A `mask` is (batch, positions), and true on real ones."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def masked_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Over the last axis."""
    return scores.masked_fill(~mask, -1e4).softmax(-1)


def masked_mean(x: Tensor, mask: Tensor) -> Tensor:
    """(batch, positions, width) to (batch, width)."""
    real = mask.unsqueeze(-1).to(x.dtype)
    return (x * real).sum(1) / real.sum(1)


def pick(rows: Tensor, indices: Tensor) -> Tensor:
    """From (batch, rows, width), the rows at (batch, positions): (batch, positions, width)."""
    return rows.gather(1, indices.unsqueeze(-1).expand(-1, -1, rows.size(-1)))


def one_hot_best(logits: Tensor) -> Tensor:
    """Carries no gradient."""
    classes = torch.arange(logits.size(-1), device=logits.device)
    return (logits.argmax(-1, keepdim=True) == classes).float()


def beside(sequence: Tensor, vector: Tensor) -> Tensor:
    """Joins a (batch, width) vector to every position of a (batch, positions, _) sequence."""
    return torch.cat([sequence, vector.unsqueeze(1).expand(-1, sequence.size(1), -1)], -1)


def backwards(mask: Tensor) -> Tensor:
    """Indices for `pick` that reverse each text and leave its padding last."""
    real = mask.long()
    positions = torch.ones_like(real).cumsum(1) - 1
    return torch.where(mask, real.sum(1, keepdim=True) - 1 - positions, positions)


def final_state(lstm: nn.LSTM, x: Tensor, states: Tensor, mask: Tensor) -> Tensor:
    """The cell and hidden state at each text's end, (batch, 2 * width), given `lstm(x)[0]`.

    A fused LSTM returns only the cell after the padding. With its states known, all its gates come
    at once, and the last cell is each position's input times the forget gates after it.
    """
    input_weight, state_weight, input_bias, state_bias = lstm.parameters()
    previous = torch.cat([torch.zeros_like(states[:, :1]), states[:, :-1]], 1)
    gates = F.linear(x, input_weight, input_bias) + F.linear(previous, state_weight, state_bias)
    admit, forget, candidate, _ = gates.float().chunk(4, -1)
    real = mask.unsqueeze(-1)
    lost = (F.softplus(-forget) * real).cumsum(1)
    cell = (admit.sigmoid() * candidate.tanh() * (lost - lost[:, -1:]).exp() * real).sum(1)
    return torch.cat([cell, pick(states, mask.long().sum(1, keepdim=True) - 1)[:, 0]], -1)


def glorot(module: nn.Module) -> None:
    """TensorFlow's initialisation: Glorot-uniform weights, and no bias but 1 on forget gates."""
    for name, parameter in module.named_parameters():
        if parameter.dim() > 1:
            nn.init.xavier_uniform_(parameter)
        else:
            nn.init.zeros_(parameter)
        if name.endswith("bias_ih_l0"):
            nn.init.ones_(parameter.detach().chunk(4)[1])


class Dropout(nn.Dropout):
    """Takes four decisions from each random number, as drawing them is slow on a processor."""

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or self.p in (0, 1):
            return super().forward(x)
        bits = x.new_empty((x.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        kept = bits.view(torch.int16)[: x.numel()].view(x.shape) >= int(self.p * 2**16) - 2**15
        return x * kept.to(x.dtype).div_(1 - self.p)


class BiLSTM(nn.Module):
    """Two fused one-way LSTMs: exact on padded batches, and much faster than packing them."""

    def __init__(self, input_width: int, direction_width: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_width, direction_width, batch_first=True)
        self.leftward = nn.LSTM(input_width, direction_width, batch_first=True)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """(batch, positions, input_width) to (batch, positions, 2 * direction_width)."""
        order = backwards(mask)
        leftward = pick(self.leftward(pick(x, order))[0], order)
        return torch.cat([self.rightward(x)[0], leftward], -1)


class SelfAttention(nn.Module):
    """One head, with no positional encoding."""

    def __init__(self, input_width: int, key_width: int, output_width: int) -> None:
        super().__init__()
        self.query = nn.Linear(input_width, key_width)
        self.key = nn.Linear(input_width, key_width, bias=False)  # A softmax cancels its bias.
        self.value = nn.Linear(input_width, output_width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """(batch, positions, input_width) to (batch, positions, output_width)."""
        # Q K^T with the two weights multiplied first, which skips the wide key space.
        key = self.key.weight.t()
        queries = F.linear(x, key @ self.query.weight, (key * self.query.bias).sum(1))
        scores = queries @ x.transpose(1, 2) / self.key.out_features**0.5
        attended: Tensor = masked_softmax(scores, mask.unsqueeze(1)) @ self.value(x)
        return attended


class SelfAttentiveEncoder(nn.Module):
    """Self-attention beside a BiLSTM, both reading the embeddings (Qin et al. 2019)."""

    def __init__(
        self,
        input_width: int,
        lstm_width: int,
        key_width: int,
        attention_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.width = attention_width + lstm_width
        self.dropout = Dropout(dropout)
        self.attention = SelfAttention(input_width, key_width, attention_width)
        self.lstm = BiLSTM(input_width, lstm_width // 2)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """(batch, positions, input_width) to (batch, positions, self.width)."""
        attended = self.attention(self.dropout(x), mask)
        return torch.cat([attended, self.lstm(self.dropout(x), mask)], -1)


class AttentionPool(nn.Module):
    """A weighted mean, scored by one vector or, with `hidden`, by a small tanh network."""

    def __init__(self, width: int, dropout: float, hidden: bool = False) -> None:
        super().__init__()
        self.dropout = Dropout(dropout)
        before = [nn.Linear(width, width), nn.Tanh()] if hidden else []
        self.score = nn.Sequential(*before, nn.Linear(width, 1, bias=False))

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """(batch, positions, width) to (batch, width)."""
        x = self.dropout(x)
        weights = masked_softmax(self.score(x).squeeze(-1), mask)
        return torch.sum(weights.unsqueeze(-1) * x, 1)
