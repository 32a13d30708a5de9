"""Offsets from annotation tools that run in a browser, which counts UTF-16 units."""


def code_point_span(text: str, start: int, end: int) -> tuple[int, int] | None:
    """A span of UTF-16 units in code points, or None if it splits a character or is outside."""
    units = text.encode("utf-16-le")
    if not 0 <= start <= end <= len(units) // 2:
        return None
    try:
        return len(units[: 2 * start].decode("utf-16-le")), len(
            units[: 2 * end].decode("utf-16-le")
        )
    except UnicodeDecodeError:
        return None
