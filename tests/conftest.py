import os

os.environ.setdefault("OMP_NUM_THREADS", "1")  # The networks here are too small for more.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Some tests import it before zici does.

import pytest
from hypothesis import settings

import zici
from tests.helpers import EXAMPLE, HOME, dataset

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def assistant_data():
    return zici.read(EXAMPLE / "train.jsonl", EXAMPLE / "slots.json")


@pytest.fixture(scope="session")
def assistant_model(assistant_data):
    """Shared: a test that changes a model loads its own from `assistant_path`."""
    return zici.train(assistant_data)


@pytest.fixture(scope="session")
def assistant_path(assistant_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "assistant.zici"
    assistant_model.save(path)
    return path


@pytest.fixture(scope="session")
def home_path(tmp_path_factory):
    """Three intents, 26 sentences, and default settings."""
    path = tmp_path_factory.mktemp("models") / "home.zici"
    zici.train(dataset(HOME)).save(path)
    return path


@pytest.fixture
def home(home_path):
    return zici.load(home_path)
