"""A network needs only a config, so it can be pretrained and tested with no Dataset."""

import pytest
import torch

from tests.tiny_bert import make_tiny_bert
from zici.nn import Config, Gold
from zici.nn.architectures import ARCHITECTURES, make_settings
from zici.nn.car.network import CARConfig
from zici.nn.fast.network import FastConfig

N_TOKENS, N_CLASSES, N_TAGS = 20, 3, 9
BATCH = 2, 5
MORE_SIZES = {"car": (CARConfig, N_TOKENS), "fast": (FastConfig, N_TOKENS, True)}


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_a_network_is_built_and_run_from_a_config(name, tmp_path):
    architecture = ARCHITECTURES[name]
    changes = {"encoder": str(make_tiny_bert(tmp_path))} if name == "bert" else {}
    config, *more = MORE_SIZES.get(name, [Config])
    settings = make_settings(architecture, changes)
    if name == "fast":
        settings = settings.completed(False, has_slots=True, is_spelled=False, is_small=True)
    network = architecture(config(settings, N_TOKENS, N_CLASSES, N_TAGS, *more))

    shapes = {"characters": (), "words": (), "subwords": (), "spellings": (20,), "features": (9,)}
    inputs = {key: torch.randint(2, N_TOKENS, (*BATCH, *shape)) for key, shape in shapes.items()}
    inputs["alignment"] = inputs["firsts"] = torch.arange(BATCH[1]).expand(BATCH)
    inputs["mask"] = torch.ones(BATCH, dtype=torch.bool)
    gold = Gold(torch.randint(N_CLASSES, BATCH[:1]), torch.randint(N_TAGS, BATCH))
    assert network.train().loss(inputs, gold).isfinite()
    scores = network.eval()(inputs)
    assert scores.intents.shape == (BATCH[0], N_CLASSES)
    assert scores.intents.isfinite().all()
    assert not architecture.tags_slots or scores.tags.shape == (*BATCH, N_TAGS)
