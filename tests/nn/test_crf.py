import io
from itertools import product

import onnxruntime
import pytest
import torch

from zici.nn import CRF
from zici.training.tensors import IGNORED

N_TAGS = 3
LENGTHS = [5, 1, 3, 2]


def random_case(seed, scale=2.0):
    torch.manual_seed(seed)
    crf = CRF(N_TAGS)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter, std=2)
    mask = torch.arange(max(LENGTHS)) < torch.tensor(LENGTHS).unsqueeze(1)
    return crf, scale * torch.randn(*mask.shape, N_TAGS), mask


def every_path(crf, emissions):
    """Each tagging of one sentence, and its score."""
    return {
        path: crf.start[path[0]]
        + crf.end[path[-1]]
        + sum(emissions[t, tag] for t, tag in enumerate(path))
        + sum(crf.transitions[path[t - 1], path[t]] for t in range(1, len(path)))
        for path in product(range(N_TAGS), repeat=len(emissions))
    }


@pytest.mark.parametrize(("seed", "scale"), [(0, 2), (1, 2), (2, 100)])
def test_loss_and_its_gradient_equal_brute_force(seed, scale):
    crf, emissions, mask = random_case(seed, scale)
    tags = torch.randint(N_TAGS, mask.shape).masked_fill(~mask, IGNORED)
    learnt = [emissions.requires_grad_(), *crf.parameters()]
    expected = 0
    for row, length in enumerate(LENGTHS):
        scores = every_path(crf, emissions[row, :length])
        gold = scores[tuple(tags[row, :length].tolist())]
        expected += (torch.stack(list(scores.values())).logsumexp(0) - gold) / len(LENGTHS)
    loss = crf.loss(emissions, tags)
    torch.testing.assert_close(loss, expected)
    gradients = torch.autograd.grad(loss, learnt), torch.autograd.grad(expected, learnt)
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("seed", range(5))
@torch.no_grad()
def test_path_is_the_best_of_all(seed):
    crf, emissions, mask = random_case(seed)
    for row, path in enumerate(crf(emissions, mask).tolist()):
        scores = every_path(crf, emissions[row, : LENGTHS[row]])
        best = list(max(scores, key=scores.get))
        assert path == best + [0] * (len(path) - len(best))


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
def test_exported_search_takes_any_length():
    crf, emissions, mask = random_case(0)
    graph, axes = io.BytesIO(), {name: {0: "batch", 1: "positions"} for name in ("x", "mask")}
    torch.onnx.export(
        crf, (emissions, mask), graph, input_names=list(axes), dynamic_axes=axes, dynamo=False
    )
    session = onnxruntime.InferenceSession(graph.getvalue())
    for lengths in ([1], [200, 9]):
        mask = torch.arange(lengths[0]) < torch.tensor(lengths).unsqueeze(1)
        emissions = torch.randn(*mask.shape, N_TAGS)
        [path] = session.run(None, {"x": emissions.numpy(), "mask": mask.numpy()})
        assert path.tolist() == crf(emissions, mask).tolist()
