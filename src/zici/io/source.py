"""A file or folder being read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from zici.io.files import read_text

STDIN = Path("-")


@dataclass
class Source:
    """`name` is what messages call it, which for a member of a zip is not its path."""

    path: Path
    name: str
    encoding: str = "utf-8"
    root: Path | None = None
    """The folder that the user named, if this was found in one."""
    expected_lines: float = 0
    """How many lines or rows it has, judged by what has been read; 0 if that is unknown."""

    def __truediv__(self, child: str) -> "Source":
        name = str(Path(self.name, child))
        return Source(self.path / child, name, self.encoding, self.root or self.path)

    def sibling(self, name: str) -> "Source":
        shown = str(Path(self.name).with_name(name))
        return Source(self.path.with_name(name), shown, self.encoding, self.root)

    def children(self) -> list["Source"]:
        """What a folder holds, less hidden files and what Excel and macOS leave behind."""
        names = sorted(child.name for child in self.path.iterdir())
        return [self / name for name in names if not name.startswith((".", "~$", "__"))]

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def is_stream(self) -> bool:
        """Whether it can be read only once, as a pipe can."""
        return self.path is STDIN or (self.path.exists() and not self.path.is_file())

    def progress(self, line: int) -> float:
        return min(line / self.expected_lines, 1) if self.expected_lines else 0

    @cached_property
    def text(self) -> str:
        return read_text(self.path, self.encoding).replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line after its place, up to the last line that is not blank."""
        lines = self.text.split("\n")
        while lines and not lines[-1].strip():
            lines.pop()
        for number, line in enumerate(lines, 1):
            yield f"{self.name}:{number}", line

    def first_lines(self) -> list[str]:
        """Enough lines that are not blank to tell the format by."""
        return [line for line in self.text[:200_000].split("\n") if line.strip()][:100]
