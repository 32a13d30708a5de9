"""A CRF whose only transition rule is that BIOES spans must be whole.

It needs no search at parse time unless each position's best tag breaks that rule.
"""

import torch
from torch import Tensor

from zici.text.tags import N_PLACES


def log_probability_well_formed(log_probabilities: Tensor, mask: Tensor) -> Tensor:
    """(batch): that tags drawn independently from (batch, positions, tags) form whole spans.

    Added to the tags' cross-entropy, it gives the CRF's negative log-likelihood.
    """
    probabilities = (log_probabilities.exp() * mask.unsqueeze(-1)).transpose(0, 1)
    outside, in_slots = probabilities[..., :1], probabilities[..., 1:]
    begin, inside, end, single = torch.unflatten(in_slots, -1, (-1, N_PLACES)).unbind(-1)
    stay_closed = outside + single.sum(-1, keepdim=True) + ~mask.t().unsqueeze(-1) + 1e-12
    # `opened` is each label's open paths relative to the closed ones, so nothing underflows.
    opened, growths = torch.zeros_like(begin[0]), []
    for stay, begins, continues, ends in zip(stay_closed, begin, inside, end, strict=True):
        growth = stay + (opened * ends).sum(-1, keepdim=True)
        opened = (torch.addcmul(begins, opened, continues) / growth).clamp(max=1e20)
        growths.append(growth)
    return torch.cat(growths, 1).log().sum(1)
