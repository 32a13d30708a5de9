"""Starting a network from the backbone, so that it is nearly right before its first step."""

from math import log

import torch
from torch import Tensor
from torch.nn import functional as F

from zici.nn.fast.frozen import Analysis, FrozenBackbone
from zici.nn.fast.network import BlendedConvolutions
from zici.pretrained.backbone import ACTS

_PROTOTYPE_LOGIT, _SLOT_PROTOTYPE_SCALE = 6.0, 0.1
_TOPIC_WEIGHT = 2.0


@torch.no_grad()
def load_body(network: BlendedConvolutions, backbone: FrozenBackbone) -> None:
    network.body.load_state_dict(backbone.weights("body"))
    if network.has_slots:
        network.tags.place.load_state_dict(backbone.weights("place"))
        network.tags.slot[..., -1] = -log(len(network.tags.slot))


@torch.no_grad()
def load_heads(
    network: BlendedConvolutions, backbone: FrozenBackbone, analysis: Analysis, classes: list[int]
) -> None:
    """`classes` are those of the analysed sentences. Each starts as its examples' mean, compared
    by meaning, and by the backbone's own intents and topics."""
    network.centre = analysis.vectors.mean(0)
    members = F.one_hot(torch.tensor(classes), network.intent.out_features).float()
    network.intent.weight.zero_()
    network.intent.bias.zero_()
    intents, topics = (backbone.weights(head)["weight"] for head in ("intent", "topic"))
    views = [(backbone.weights("sentence")["weight"], 1.0), (intents - intents.mean(0), 1.0)]
    if not network.refusal:  # Commands on one topic differ in other ways.
        views.append((topics - topics.mean(0), _TOPIC_WEIGHT))
    for axes, weight in views:
        points = (analysis.vectors - network.centre) @ axes.t()
        prototypes = F.normalize(members.t() @ F.normalize(points))
        typical_length = points.norm(dim=1).mean().clamp(min=1)
        network.intent.weight += weight * _PROTOTYPE_LOGIT / typical_length * prototypes @ axes
    if network.refusal:
        acts = backbone.weights("act")
        rows = [ACTS.index(act) for act in ("request", "forbid", "state", "report", "ask")]
        network.refusal.weight.copy_(acts["weight"][rows])
        network.refusal.bias.copy_(acts["bias"][rows] + acts["weight"][rows] @ network.centre)


@torch.no_grad()
def load_slots(network: BlendedConvolutions, backbone: FrozenBackbone, vectors: Tensor) -> None:
    """Each slot starts as the backbone's own slots that its examples are most like."""
    head = backbone.weights("slot")["weight"]
    axes = vectors @ (head - head.mean(0))
    network.tags.slot[:, 0, :-1] = _SLOT_PROTOTYPE_SCALE * (axes - axes.mean(0))
