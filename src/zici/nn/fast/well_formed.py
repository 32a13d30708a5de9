"""A CRF whose only transition rule is that BIOES spans must be whole.

It needs no search at parse time unless each position's best tag breaks that rule.
"""

import torch
from torch import Tensor

from zici.text.tags import N_PLACES

_FLOOR = 1e-12


def log_probability_well_formed(log_probabilities: Tensor, mask: Tensor) -> Tensor:
    """(batch): that tags drawn independently from (batch, positions, tags) form whole spans.

    Added to the tags' cross-entropy, it gives the CRF's negative log-likelihood.
    """
    probabilities = (log_probabilities.exp() * mask.unsqueeze(-1)).transpose(0, 1)
    outside, in_slots = probabilities[..., :1], probabilities[..., 1:]
    begin, inside, end, single = torch.unflatten(in_slots, -1, (-1, N_PLACES)).unbind(-1)
    stay_closed = outside + single.sum(-1, keepdim=True) + ~mask.t().unsqueeze(-1)
    # The paths that are between spans, and each label's that are inside one. They are scaled to
    # sum to 1 at each position, so that nothing underflows.
    closed, opened, totals = torch.ones_like(stay_closed[0]), torch.zeros_like(begin[0]), []
    for stay, begins, continues, ends in zip(stay_closed, begin, inside, end, strict=True):
        ended = (opened * ends).sum(-1, keepdim=True)
        closed, opened = ended.addcmul(closed, stay), (opened * continues).addcmul(closed, begins)
        totals.append(closed + opened.sum(-1, keepdim=True) + _FLOOR)
        closed, opened = closed / totals[-1], opened / totals[-1]
    return torch.cat([*totals, closed + _FLOOR], 1).log().sum(1)
