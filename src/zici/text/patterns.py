"""Users' regular expressions. RE2 runs them in linear time, so none can hang a parse."""

from typing import Any

import re2


def compile_pattern(pattern: str, folding: list[int] | None = None) -> Any:
    """Ignores case. With a Script's `folding`, it matches text that has been folded by that."""
    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    if folding:
        pattern = "".join(c if c.isascii() else re2.escape(c.translate(folding)) for c in pattern)
    return re2.compile(pattern, options)


def pattern_problem(pattern: str) -> str | None:
    """Why RE2 cannot run a pattern, if it cannot."""
    try:
        compile_pattern(pattern)
    except re2.error as error:
        cause = error.args[0]
        return cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
    return None
