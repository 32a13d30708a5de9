"""A linear-chain conditional random field (Lafferty et al. 2001)."""

import torch
from torch import Tensor, nn

from zici.training.tensors import IGNORED


class CRF(nn.Module):
    """Scores a tagging by its emissions, (batch, positions, tags), and its pairs of neighbours."""

    def __init__(self, n_tags: int) -> None:
        super().__init__()
        self.start = nn.Parameter(torch.zeros(n_tags))
        self.transitions = nn.Parameter(torch.zeros(n_tags, n_tags))
        """From the row's tag to the column's."""
        self.end = nn.Parameter(torch.zeros(n_tags))

    def loss(self, emissions: Tensor, tags: Tensor) -> Tensor:
        """The batch's mean negative log-likelihood. `tags` is IGNORED after each text's end."""
        mask = tags != IGNORED
        last = mask.sum(1) - 1
        with torch.autocast(emissions.device.type, enabled=False):
            emissions = emissions.float()
            gold = self._score(emissions, tags.clamp(min=0), mask, last)
            return (self._log_partition(emissions, mask, last) - gold).mean()

    def forward(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """The best tagging, (batch, positions), with 0 on padding."""
        path: Tensor = _viterbi(emissions.float(), mask, self.start, self.transitions, self.end)
        return path * mask.long()

    def _score(self, emissions: Tensor, tags: Tensor, mask: Tensor, last: Tensor) -> Tensor:
        emitted = emissions.gather(2, tags.unsqueeze(2)).squeeze(2) * mask
        moved = self.transitions[tags[:, :-1], tags[:, 1:]] * mask[:, 1:]
        ends = self.start[tags[:, 0]] + self.end[tags[torch.arange(len(tags)), last]]
        return emitted.sum(1) + moved.sum(1) + ends

    def _log_partition(self, emissions: Tensor, mask: Tensor, last: Tensor) -> Tensor:
        """The forward algorithm on rescaled probabilities, where a step is one matrix product."""
        shifts = emissions.logsumexp(2)
        transitions, reached = self.transitions.exp(), self.start.exp()
        states, totals = [], []
        for emitted in emissions.softmax(2).unbind(1):
            state = reached * emitted
            totals.append(state.sum(1, keepdim=True))
            states.append(state / totals[-1])
            reached = states[-1] @ transitions
        ending = torch.stack(states, 1)[torch.arange(len(last)), last] @ self.end.exp()
        return ((torch.cat(totals, 1).log() + shifts) * mask).sum(1) + ending.log()


@torch.jit.script_if_tracing  # type: ignore[untyped-decorator]
def _viterbi(
    emissions: Tensor, mask: Tensor, start: Tensor, transitions: Tensor, end: Tensor
) -> Tensor:
    """Finds each tag's best future from the right, so the path needs no back-pointers."""
    length = emissions.size(1)
    future = end.expand(emissions.size(0), -1)
    from_here = emissions[:, :1]  # Its last position is a spare, as ONNX loops need a seed.
    for step in range(length):
        t = length - 1 - step
        best = (emissions[:, t] + future).unsqueeze(1)
        from_here = torch.cat([best, from_here], 1)
        future = torch.where(mask[:, t].unsqueeze(1), (transitions + best).amax(2), future)
    moves = start.expand(emissions.size(0), -1)
    path = torch.zeros_like(moves[:, :1], dtype=torch.long)
    for t in range(length):
        tag = (moves + from_here[:, t]).argmax(1)
        moves = transitions.index_select(0, tag)
        path = torch.cat([path, tag.unsqueeze(1)], 1)
    return path[:, 1:]
