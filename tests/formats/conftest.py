import json
from textwrap import dedent

import pytest


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Writes a file in the working folder, so that places in messages are short."""
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        if name.endswith(".jsonl") and isinstance(content, list):
            content = "\n".join(json.dumps(row, ensure_ascii=False) for row in content)
        elif not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False, indent=1)
        elif isinstance(content, str) and content.startswith("\n"):
            content = dedent(content[1:])
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return save


@pytest.fixture
def rows():
    """A Dataset as (text, intent, "name=covered text", ...) rows."""
    return lambda data: [
        (u.text, u.intent, *(f"{s.name}={u.text[s.start : s.end]}" for s in u.slots)) for u in data
    ]
