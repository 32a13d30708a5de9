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


def located(text: str, start: int, end: int, covered: str) -> tuple[int, int] | None:
    """The span that covers a known text, whether it is in code points or in UTF-16 units."""
    spans = [(start, end), code_point_span(text, start, end) or (start, end)]
    found = {(a, b): text[a:b] for a, b in spans if 0 <= a <= b <= len(text)}
    # Label Studio collapses the spaces in the covered text, and escapes its line breaks.
    for plain in str, lambda said: "".join(said.replace("\\n", "").split()):
        for span, said in found.items():
            if plain(said) == plain(covered):
                return span
    return None
