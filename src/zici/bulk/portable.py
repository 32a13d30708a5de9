"""A model that can be sent to another machine."""

from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory

from zici.runtime.model import Model, load

_KEPT_MODELS = 2
_loaded: dict[tuple[bytes, str], Model] = {}


class PortableModel:
    """The model's file, as it is now. A process loads it once, however many copies arrive."""

    def __init__(self, model: Model, device: str = "cpu") -> None:
        with TemporaryDirectory(prefix="zici-") as folder:
            model.save(path := Path(folder, "model.zici"))
            self._content = path.read_bytes()
        self._digest, self._device = blake2b(self._content).digest(), device

    def load(self) -> Model:
        key = self._digest, self._device
        if (model := _loaded.get(key)) is None:
            with TemporaryDirectory(prefix="zici-") as folder:
                (path := Path(folder, "model.zici")).write_bytes(self._content)
                model = _loaded[key] = load(path, device=self._device)
            for old in list(_loaded)[:-_KEPT_MODELS]:
                _loaded.pop(old, None)
        return model
