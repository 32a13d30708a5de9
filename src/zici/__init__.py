"""Chinese-first intents, slots and short-text classes. Only training imports torch."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from zici.data.prediction import Prediction
from zici.data.utterance import Dataset, Slot, Utterance
from zici.errors import ZiciError, needs_extra
from zici.evaluation.scores import Scores, evaluate
from zici.formats import read
from zici.io.files import StrPath
from zici.runtime.model import Model, load

if TYPE_CHECKING:
    from zici.nn.network import Network
    from zici.training.settings import Settings
    from zici.values.resolve import resolve

__all__ = [
    "Dataset",
    "Model",
    "Prediction",
    "Scores",
    "Slot",
    "Utterance",
    "ZiciError",
    "evaluate",
    "load",
    "read",
    "resolve",
    "train",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "resolve":
            raise AttributeError(f"module 'zici' has no attribute {name!r}")
        from zici.values.resolve import resolve  # Compiling its patterns would slow every start.

        return resolve


def train(
    data: Dataset,
    *,
    dev: Dataset | None = None,
    arch: "str | type[Network]" = "fast",
    settings: "Mapping[str, Any] | Settings | None" = None,
    seed: int = 0,
    teacher: StrPath | None = None,
    unlabelled: Iterable[str] | None = None,
    reject: bool | None = None,
    timezone: str = "Asia/Shanghai",
    device: str | None = None,
    progress: bool = False,
) -> Model:
    """Trains a model; needs the train extra. The same data and seed give the same model.

    Args:
        dev: chooses the epoch to keep, and calibrates confidence.
        arch: a name, or a subclass of `zici.nn.network.Network`.
        settings: changes to the architecture's settings, such as `{"epochs": 10}`.
        teacher: an encoder's hub name or folder, or a saved `bert` model, to distil into `fast`.
        unlabelled: raw texts, which the model and any teacher label to learn from.
        reject: whether unsure results get a null intent. By default, if the data is an assistant's.
        timezone: where dates and times are resolved.
        device: a PyTorch device. By default the processor, or for an encoder a GPU if there is one.
        progress: whether to show progress on standard error.
    """
    arguments = locals()
    with needs_extra("bert" if teacher or arch == "bert" else "train"):
        from zici.nn import pipeline
    return pipeline.train(**arguments)
