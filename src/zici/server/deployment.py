"""What every worker should be serving, kept in a folder that they share.

The folder has a copy of the model, so that training over the user's file changes nothing here.
Each change is a numbered file. The newest number is in shared memory, cheap enough to read
on every request.
"""

import hashlib
import mmap
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec import Struct
from msgspec.structs import replace

from zici.errors import InputError, ModelError
from zici.io.files import read_bytes, replacing
from zici.runtime.adjustments import Adjustments, ValueList
from zici.runtime.model import Model, load
from zici.server.web.failures import log


class Deployment(Struct):
    first_file: str
    adjustments: Adjustments
    """Made to each model that the server loads."""
    device: str
    model_file: str = ""
    """As it was asked for, so that a message shows no more of the path than its reader knows."""
    model_id: str = ""
    generation: int = 0


Loaded = tuple[Deployment, Model]


class Deployments:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with (folder / "generation").open("r+b") as file:
            self._newest = memoryview(mmap.mmap(file.fileno(), 0)).cast("Q")

    @classmethod
    def create(cls, folder: Path, model: Path, adjustments: Adjustments, device: str) -> None:
        (folder / "generation").write_bytes(bytes(8))
        deployments = cls(folder)
        first_file = str(model.parent.resolve() / model.name)
        first = deployments._with_copy(
            Deployment(first_file, adjustments, device), model, str(model)
        )
        deployments._publish(*deployments._adjust(first, deployments._load(first)))

    @property
    def generation(self) -> int:
        return self._newest[0]

    def load_newest(self) -> Loaded:
        while True:
            generation = self.generation
            try:
                deployment = self._read(generation)
                return self._adjust(deployment, self._load(deployment))
            except Exception:
                if generation == self.generation:  # If not, a later change removed the files.
                    raise

    def replace_model(self, name: str) -> Loaded:
        def change(old: Deployment) -> Loaded:
            new = self._with_copy(old, _confined(name, Path(old.first_file)), name)
            model = self._load(new)
            lists = {slot: v for slot, v in old.adjustments.lists.items() if slot in model.slots}
            for slot in old.adjustments.lists.keys() - lists.keys():
                log.warning("The new model has no slot %r, so its value list is dropped", slot)
            return self._adjust(_with_lists(new, lists), model)

        return self._change(change)

    def change_values(self, slot: str, values: ValueList) -> Loaded:
        def change(old: Deployment) -> Loaded:
            lists = old.adjustments.lists
            new = _with_lists(old, lists | {slot: lists.get(slot, ValueList()).then(values)})
            return self._adjust(new, self._load(new))

        return self._change(change)

    def _change(self, change: Callable[[Deployment], Loaded]) -> Loaded:
        """Nothing is published unless it loaded here."""
        with FileLock(self._folder / "lock"):
            try:
                return self._publish(*change(self._read(self.generation)))
            finally:
                self._remove_unused()

    def _publish(self, deployment: Deployment, model: Model) -> Loaded:
        deployment = replace(deployment, generation=self.generation + 1)
        with replacing(self._folder / f"{deployment.generation}.json") as file:
            file.write(msgspec.json.encode(deployment))
        self._newest[0] = deployment.generation
        return deployment, model

    def _read(self, generation: int) -> Deployment:
        return msgspec.json.decode(read_bytes(self._folder / f"{generation}.json"), type=Deployment)

    def _with_copy(self, deployment: Deployment, source: Path, name: str) -> Deployment:
        copy = self._folder / "incoming.zici"
        try:
            shutil.copyfile(source, copy)
        except OSError as error:
            raise ModelError(f"{name}: {error.strerror or error}") from error
        with copy.open("rb") as file:
            model_id = hashlib.file_digest(file, "sha256").hexdigest()[:32]
        if not (kept := self._folder / f"{model_id}.zici").exists():
            copy.rename(kept)
        return replace(deployment, model_file=name, model_id=model_id)

    def _load(self, deployment: Deployment) -> Model:
        copy = self._folder / f"{deployment.model_id}.zici"
        try:
            return load(copy, device=deployment.device)
        except ModelError as error:
            raise ModelError(str(error).replace(str(copy), deployment.model_file)) from error

    @staticmethod
    def _adjust(deployment: Deployment, model: Model) -> Loaded:
        deployment.adjustments.apply(model)
        model.parse("你好", words=["你好"])  # Builds the indexes that a request would wait for.
        return deployment, model

    def _remove_unused(self) -> None:
        newest = self._read(self.generation)
        for path in [*self._folder.glob("*.json"), *self._folder.glob("*.zici")]:
            if path.stem not in (str(newest.generation), newest.model_id):
                with suppress(PermissionError):  # On Windows, while a worker has it open.
                    path.unlink()


def _with_lists(deployment: Deployment, lists: dict[str, ValueList]) -> Deployment:
    return replace(deployment, adjustments=replace(deployment.adjustments, lists=lists))


def _confined(name: str, first_file: Path) -> Path:
    """A name may be relative to the model's folder or, as in Rasa, to the working directory."""
    folder = first_file.parent
    with suppress(OSError, ValueError, RuntimeError):  # Too long, a NUL, a loop of links.
        for path in (folder / name, Path(name)):
            # The first file is the operator's own choice, even if it links to somewhere else.
            is_first = path.parent.resolve() / path.name == first_file
            if (is_first or path.resolve().is_relative_to(folder)) and path.is_file():
                return path.parent.resolve() / path.name
    raise InputError(f"model_file {name[:200]!r} is not a file in the model's folder")
