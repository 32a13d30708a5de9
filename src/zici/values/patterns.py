"""Users' regular expressions. RE2 runs them in linear time, so none can hang a parse."""

import re
from contextlib import suppress
from typing import Any

import re2

_ANY_BYTE = re.compile(r"(?<!\\)(?:\\\\)*+\\C")


def compile_pattern(pattern: str, folding: list[int] | None = None) -> Any:
    """Ignores case. With a Script's `folding`, it matches text that has been folded by that."""
    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    if folding:
        folded = "".join(c if c.isascii() else re2.escape(c.translate(folding)) for c in pattern)
        with suppress(re2.error):  # Folding reverses a range such as [Ё-я], which works as it is.
            return re2.compile(folded, options)
    return re2.compile(pattern, options)


def pattern_problem(pattern: str) -> str | None:
    """Why RE2 cannot run a pattern, if it cannot."""
    try:
        compile_pattern(pattern)
    except UnicodeEncodeError:
        return "it has a lone surrogate"
    except re2.error as error:
        cause = error.args[0]
        return cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
    return r"\C could match part of a character" if _ANY_BYTE.search(pattern) else None
