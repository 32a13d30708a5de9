"""Files as a page may name them. A report gets passed on, so it keeps the machine's paths out."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath


def short_names(names: Iterable[str]) -> dict[str, str]:
    """A path from outside the working folder keeps its last part, or two if others share it."""
    paths = {name: PurePath(name) for name in set(names)}
    uses = Counter(path.name for path in set(paths.values()))
    return {
        name: "/".join(path.parts[1:][-1 - (uses[path.name] > 1) :])
        if path.anchor or ".." in path.parts
        else name
        for name, path in paths.items()
    }
