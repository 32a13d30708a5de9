"""What a check of the data finds, and a compact way to show it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning"]


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    kind: str
    source: str
    message: str

    def __str__(self) -> str:
        return f"{self.source}: {self.severity}: {self.message} [{self.kind}]"


def summary(findings: Iterable[Finding], limit: int | None = 5) -> Iterator[str]:
    """Lines to print: errors first, and at most `limit` findings of each kind."""
    by_kind: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        by_kind[finding.kind].append(finding)
    for kind, found in by_kind.items():
        yield from map(str, found[:limit])
        if limit is not None and len(found) > limit:
            yield f"... and {len(found) - limit:,} more [{kind}]; `zici check --all` lists them"


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    return f"errors: {counts['error']:,}, warnings: {counts['warning']:,}"
