"""Finding an architecture by name, and changing its settings."""

from collections.abc import Mapping
from dataclasses import asdict
from inspect import signature
from typing import Any

import msgspec

from zici.errors import SettingError, expect
from zici.nn.bert.network import Bert
from zici.nn.car.network import CAR
from zici.nn.cm_net import CMNet
from zici.nn.fast.recipe import Fast
from zici.nn.mlwa import MLWA
from zici.nn.network import Network
from zici.nn.sf_id import SFID
from zici.nn.slot_gated import SlotGated
from zici.nn.stack_propagation import StackPropagation
from zici.training.settings import Settings

_ALL: list[type[Network]] = [
    Fast,
    MLWA,
    SlotGated,
    SFID,
    StackPropagation,
    CMNet,
    CAR,
    Bert,
]
ARCHITECTURES = {network.name: network for network in _ALL}


def find_architecture(arch: str | type[Network]) -> type[Network]:
    if isinstance(arch, type) and issubclass(arch, Network):
        if len(signature(arch).parameters) != 1 or not hasattr(arch, "name"):
            raise SettingError(
                f"{arch.__name__} needs a name, and an __init__ that takes a Config alone; "
                "see docs/extending.md"
            )
        return arch
    expect(arch, str, "arch must be a name, or a subclass of zici.nn.Network")
    if arch not in ARCHITECTURES:
        raise SettingError(f"unknown architecture {arch!r}; known: {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[arch]


def make_settings(
    architecture: type[Network], changes: Mapping[str, Any] | Settings | None
) -> Settings:
    """The defaults with some changed. A value may be text, as a command line gives it."""
    expect(changes, Mapping | Settings | None, 'settings must be a dict, such as {"epochs": 10}')
    known = asdict(architecture.defaults)
    changed = asdict(changes) if isinstance(changes, Settings) else dict(changes or {})
    if unknown := [name for name in changed if name not in known]:
        raise SettingError(
            f"{architecture.name} has no setting {unknown[0]!r}; known: {', '.join(sorted(known))}"
        )
    if "epochs" in changed:  # Whoever names a number of epochs means it.
        changed = {"min_steps": 0, "max_steps": 0} | changed
    for name, value in changed.items():
        if isinstance(value, str) and isinstance(known[name], tuple):
            changed[name] = value.split(",")
    try:
        return msgspec.convert(known | changed, type(architecture.defaults), strict=False)
    except msgspec.ValidationError as error:
        raise SettingError(f"bad setting for {architecture.name}: {error}") from error
