"""A model that can be sent to another process or machine."""

from uuid import UUID, uuid4

from zici.runtime.file.parts import to_members
from zici.runtime.model import Model, from_file_members

_KEPT_MODELS = 2
_loaded: dict[UUID, Model] = {}


class PortableModel:
    """The model as it is now. A process loads it once, however many copies arrive."""

    def __init__(self, model: Model, device: str = "cpu") -> None:
        self._members, self._device, self._key = to_members(model.parts), device, uuid4()

    def load(self) -> Model:
        if (model := _loaded.get(self._key)) is None:
            model = _loaded[self._key] = from_file_members(self._members, 1, self._device)
            for old in list(_loaded)[:-_KEPT_MODELS]:
                _loaded.pop(old, None)
        return model
