"""Finding a pretrained encoder's files: in a folder, in the hub's cache, or on the hub."""

import os
from pathlib import Path

from zici.errors import ModelError, needs_extra

_TIMEOUT_SECONDS = 5
_DESCRIPTIONS = (".json", ".txt", ".model")
_WEIGHTS = "model.safetensors"
_ENOUGH = (["config.json"], [_WEIGHTS], ["tokenizer.json", "vocab.txt"])
_OTHER_WAYS = "set HF_ENDPOINT to a mirror, or name a folder that holds the encoder"


def encoder_folder(name: str) -> Path:
    """The hub is asked only for what is neither a folder nor cached."""
    if Path(name).expanduser().is_dir() and name:
        return Path(name).expanduser()
    with needs_extra("bert"):
        from huggingface_hub import try_to_load_from_cache
        from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(name, "config.json")
    except HFValidationError as error:
        raise ModelError(f"{name}: there is no such folder, and it is not a hub name") from error
    if isinstance(config, str):
        folder = Path(config).parent
        if all(any((folder / file).exists() for file in choices) for choices in _ENOUGH):
            return folder
    return _download(name)


def _download(name: str) -> Path:
    from huggingface_hub import HfApi, constants
    from huggingface_hub.errors import RepositoryNotFoundError

    if os.environ.get("HF_ENDPOINT"):  # Xet would fetch the weights from the hub's own servers.
        constants.HF_HUB_DISABLE_XET = True
    hub = HfApi()
    try:
        # Only this call takes a timeout that the environment cannot lengthen, so it goes first.
        listed = hub.model_info(name, timeout=_TIMEOUT_SECONDS).siblings or []
        files = [file.rfilename for file in listed if "/" not in file.rfilename]
        if _WEIGHTS in files:
            for file in files:
                if file.endswith(_DESCRIPTIONS):
                    hub.hf_hub_download(name, file)
            return Path(hub.hf_hub_download(name, _WEIGHTS)).parent
    except RepositoryNotFoundError as error:
        raise ModelError(
            f"{name}: there is no such folder, and the hub has no public model of that name"
        ) from error
    except Exception as error:  # The hub's client and its HTTP library share no narrower base.
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise ModelError(f"{name}: cannot get it from the hub ({cause}); {_OTHER_WAYS}") from error
    raise ModelError(f"{name}: the hub has no {_WEIGHTS} for it, and other weights can run code")
