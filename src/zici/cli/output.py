"""Results on standard output."""

import codecs
import json
import sys
from typing import Any

import msgspec


def print_json(content: Any, indent: int | None = None) -> None:
    """On a console that is not UTF-8, escapes keep every character intact."""
    utf8 = codecs.lookup(sys.stdout.encoding).name == "utf-8"
    print(json.dumps(msgspec.to_builtins(content), ensure_ascii=not utf8, indent=indent))
