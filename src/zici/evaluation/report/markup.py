"""HTML in which every string is text unless it came from `tag`."""

from collections.abc import Iterable
from html import escape


class Html(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """`tag("p.note", "text", data_id=1)`. An attribute that is None is left out."""
    name, _, classes = name.partition(".")
    attributes = {"class": classes.replace(".", " ") or None} | attributes
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    end = "" if name in ("input", "meta", "link") else f"{_joined(content)}</{name}>"
    return Html(f"<{name}{listed}>{end}")


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content, quote=False)
    return "".join(map(_joined, content or ()))
