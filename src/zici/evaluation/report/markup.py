"""HTML in which every string is text unless it came from `tag`."""

from collections.abc import Iterable
from functools import cache
from html import escape
from urllib.parse import urlencode

from zici.evaluation.phrases import Phrase


class Html(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """`tag("p.note", "text", data_id=1)`. An attribute that is None is left out.

    A phrase's Chinese goes in `data-zh`, or for an attribute in `data-zh-NAME`.
    """
    opening, closing = _ends(name)
    if len(content) == 1 and isinstance(phrase := content[0], Phrase):
        return Html(
            f"{opening}{_written(attributes | {'data_zh': phrase.chinese})}>"
            f"{escape(phrase)}{closing}"
        )
    return Html(f"{opening}{_written(attributes)}>{closing and _joined(content)}{closing}")


def link(name: str, /, *content: Content, label: str | None = None, **filters: str) -> Html:
    """To the list of sentences, with these filters alone."""
    return tag(name, *content, href=f"#{urlencode(filters)}", aria_label=label, title=label)


@cache
def _ends(selector: str) -> tuple[str, str]:
    """The opening tag up to its attributes, and the closing tag if the element has one."""
    name, _, classes = selector.partition(".")
    listed = f' class="{escape(classes.replace(".", " "))}"' if classes else ""
    return f"<{name}{listed}", "" if name in ("input", "meta", "link") else f"</{name}>"


def _written(attributes: dict[str, object]) -> str:
    written = ""
    for key, value in attributes.items():
        name = key.rstrip("_").replace("_", "-")
        if value is not None:
            written += f' {name}="{escape(str(value))}"'
        if isinstance(value, Phrase):
            written += f' data-zh-{name}="{escape(value.chinese)}"'
    return written


def _joined(content: Iterable[Content]) -> str:
    parts: list[str] = []
    for part in content:
        if isinstance(part, Html):
            parts.append(part)
        elif isinstance(part, Phrase):
            parts.append(tag("span", part))
        elif isinstance(part, str):
            parts.append(escape(part, quote=False))
        elif part:
            parts.append(_joined(part))
    return "".join(parts)
