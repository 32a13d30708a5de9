"""HTML in which every string is text unless it came from `tag`."""

from collections.abc import Iterable
from functools import cache
from html import escape


class Html(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """`tag("p.note", "text", data_id=1)`. An attribute that is None is left out."""
    opening, closing = _ends(name)
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
    return Html(f"{opening}>{closing and _joined(content)}{closing}")


@cache
def _ends(selector: str) -> tuple[str, str]:
    """The opening tag up to its attributes, and the closing tag if the element has one."""
    name, _, classes = selector.partition(".")
    listed = f' class="{escape(classes.replace(".", " "))}"' if classes else ""
    return f"<{name}{listed}", "" if name in ("input", "meta", "link") else f"</{name}>"


def _joined(content: Iterable[Content]) -> str:
    parts: list[str] = []
    for part in content:
        if isinstance(part, str):
            parts.append(part if isinstance(part, Html) else escape(part, quote=False))
        elif part:
            parts.append(_joined(part))
    return "".join(parts)
