"""For benchmarks that are quick enough to run whole each time, and so never resume."""

from collections.abc import Iterable, Sequence

from benchmarks.store import Store
from benchmarks.tables import print_table


def keep_table(
    store: Store | None, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Prints a table, and stores it under its title with the run's stamp."""
    table = {"header": list(header), "rows": list(map(list, rows))}
    print_table(title, table["header"], table["rows"])
    if store:
        store.get(title, lambda: table, redo=True)
