"""Users' regular expressions. RE2 runs them in linear time, so none can hang a parse."""

import re
from typing import Any

import re2

from zici.values.pattern_syntax import to_re2

_ANY_BYTE = re.compile(r"(?<!\\)(?:\\\\)*+\\C")


def compile_pattern(pattern: str, folding: list[int] | None = None) -> Any:
    """Ignores case. With a Script's `folding`, it matches text that has been folded by that."""
    options = re2.Options()
    options.case_sensitive = options.log_errors = False
    return re2.compile(to_re2(pattern, folding or ()), options)


def pattern_problem(pattern: str) -> str | None:
    """Why RE2 cannot run a pattern, if it cannot."""
    try:
        pattern.encode()
        compile_pattern(pattern)
    except UnicodeEncodeError:
        return "it has a lone surrogate"
    except re2.error as error:
        cause = error.args[0]
        return cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
    return r"\C could match part of a character" if _ANY_BYTE.search(to_re2(pattern)) else None
