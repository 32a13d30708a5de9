"""Seeded mutations of valid files. ZICI_FUZZ=50 runs fifty times as many."""

import io
import json
import os
import random
import re
import zipfile
from contextlib import contextmanager

from zici.errors import ZiciError

SCALE = float(os.environ.get("ZICI_FUZZ", "1"))

STRINGS = ["", " ", "a\nb", "\0", "a/b/c", "..", "🥵", "灯", "²", "1", "[a](b", "(", "text"]
VALUES = [None, True, 0, -1, 1, 3, 0.5, 10**6, 2**63, 10**30, 1e308, [], {}, [[]], [1], *STRINGS]
PIECES = [
    *"\"'\\,;|\t\n\r []{}()<>:-#&*!%@?=/.\0\x0b\x1a\x85\u2028\ufeff🥵灯²0",
    *["\n\n", "\n  ", '""', "\\ud800", "\\n", "_xD800_", "&#10;", "-1", "9" * 5000, "1e999"],
    *["null", "NaN", "---\n", "<<: ", "&a ", "*a", "? ", "<!--", "sep=\n", 'sep="\n', "B-", "O"],
    *["[" * 2000, "a" * 10_001, "a" * 140_000, "__label__", '{"entity":1}', "[a]()", "## lookup:"],
]
_TOKEN = re.compile(rb"[\w\x80-\xff]+|.", re.DOTALL)


def seeds(count):
    return map(random.Random, range(round(count * SCALE)))


@contextmanager
def result_or_refusal(case):
    """Lets through only one of our errors, on one line."""
    try:
        yield
    except ZiciError as error:
        assert len(str(error).splitlines()) == 1, (error, case)
    except BaseException as error:
        error.add_note(f"on {case!r:.2000}")
        raise


def mutated(rng, content):
    """Changes a zip's members, JSON's values, or else the tokens."""
    if content.startswith(b"PK") and rng.random() < 0.8:
        return zipped(mutated_files(rng, unzipped(content)))
    if content.startswith((b"PK", b"PAR1")):
        return mutated_bytes(rng, content)
    if content.startswith((b"{", b"[")) and rng.random() < 0.7:
        try:
            return mutated_json(rng, content)
        except (ValueError, RecursionError):
            pass
    return mutated_tokens(rng, content)


def mutated_files(rng, files):
    files = dict(files)
    for name in rng.sample(list(files), min(len(files), rng.choice([1, 1, 2]))):
        files[name] = mutated(rng, files[name])
        if len(files) > 1 and rng.random() < 0.1:
            del files[name]
        while name in files and not files[name].startswith(b"PK") and rng.random() < 0.3:
            files[name] = mutated(rng, files[name])
    return files


def mutated_bytes(rng, content):
    changed = bytearray(content)
    for _ in range(rng.randint(1, 4) if content else 0):
        # Zips and Parquet keep their structure at the end.
        back = rng.randrange(min(len(content), rng.choice([500, len(content)])))
        changed[~back] = rng.choice([0, 1, 12, 14, 128, 255, rng.randrange(256)])
    return bytes(changed)


def mutated_tokens(rng, content):
    lines = content.splitlines(keepends=True) or [b""]
    at = rng.randrange(len(lines))
    tokens = _TOKEN.findall(lines[at]) or [b""]
    start = rng.randrange(len(tokens))
    piece = rng.choice([rng.choice(PIECES).encode()] * 6 + [rng.choice(tokens), b"", b"\xff"])
    tokens[start : start + rng.choice([0, 1, 1, 3])] = [piece]
    lines[at] = rng.choice([b"".join(tokens)] * 8 + [rng.choice(lines), b""])
    return b"".join(lines[: at + 1] if rng.random() < 0.05 else lines)


def mutated_json(rng, content):
    is_lines = b"}\n{" in content
    values = [json.loads(part) for part in (content.splitlines() if is_lines else [content])]
    parent, key = values, rng.randrange(len(values))
    while isinstance(child := parent[key], list | dict) and child and rng.random() < 0.9:
        parent, key = child, rng.choice(list(child) if type(child) is dict else range(len(child)))
    change = rng.randrange(6)
    if isinstance(child, str) and child.startswith('{"'):  # A tokenizer, inside a featurizer.
        parent[key] = mutated_json(rng, child.encode()).decode()
    elif change == 0:
        del parent[key]
    elif change == 1 and isinstance(parent, dict):
        parent[rng.choice(STRINGS)] = parent.pop(key)
    elif change == 2 and isinstance(child, list | str):
        parent[key] = rng.choice([child * 2, child[1:], child[::-1], child + child[:1]])
    elif change < 5:
        parent[key] = rng.choice([v for v in VALUES if type(v) is type(child)] or VALUES)
    else:
        parent[key] = rng.choice(VALUES)
    return "\n".join(json.dumps(value, ensure_ascii=False) for value in values).encode()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()
