"""Reading the manual's pages, and running their code as a user would."""

import ast
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.testing import CliRunner

from tests.server.process import serving
from zici.cli import app

NOT_RUN = re.compile(
    r"^\S*(pip|docker|hf|git) |scripts/"  # These install or download.
    r"|--arch bert|--teacher|encoder="  # An encoder is a download; see test_bert.py.
    r"|-m benchmarks|benchmarks/models"  # These need public data.
    r"|--ray |import ray"  # test_ray.py runs these on its own cluster.
)
ADDRESS = "localhost:5005"
SHOWN_VALUE = re.compile(r"^([^\s#].*?)(?:\n|  )# ([\[({'\d].*|None)$", re.MULTILINE)


class Block(NamedTuple):
    language: str
    file: str
    """What the reader saves it as, if its fence names that after the language."""
    code: str


def blocks(page):
    fenced = re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
    return [Block(*parts) for parts in fenced]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def statements(script):
    """A line each, but for loops and continued lines."""
    return re.findall(r"^.*; do\n(?s:.*?)^done.*|^.+", script.replace("\\\n", ""), re.MULTILINE)


def is_part(shown, real):
    """Whether some JSON is the real one, with keys left out."""
    if isinstance(shown, dict):
        return all(key in real and is_part(value, real[key]) for key, value in shown.items())
    if isinstance(shown, list):
        return len(shown) == len(real) and all(map(is_part, shown, real))
    return shown == real


def run_python(code, names):
    """A literal in a comment, after a line or under it, is that line's value."""
    exec(code, names)
    for line, shown in SHOWN_VALUE.findall(code):
        assert eval(line, names) == ast.literal_eval(shown), line


def run_shell(script, folder):
    """Plain commands run in this process, which is quicker. Servers take a free loopback port.

    Gives what the last command printed.
    """
    variables, server, output = {}, None, ""
    with ExitStack() as servers:

        def serve(model, *options):
            folder.mkdir()
            options = [option.replace("0.0.0.0", "127.0.0.1") for option in options]
            token = variables.get("ZICI_TOKEN")
            started = serving(Path(model).resolve(), folder, *options, token=token)
            return servers.enter_context(started)

        for statement in statements(script):
            words = shlex.split(statement, comments=True)
            while words and (words[0] == "export" or "=" in words[0]):
                name, _, value = words.pop(0).partition("=")
                variables[name] = value
            if not words or NOT_RUN.search(statement):
                continue
            if words[:2] == ["zici", "serve"]:
                server = serve(*(word for word in words[2:] if word != "&"))
            elif words[0] == "zici" and not {"|", ">"} & set(words):
                result = CliRunner().invoke(app, words[1:], catch_exceptions=False)
                assert result.exit_code == 0, f"{statement}\n{result.output}"
                output = result.stdout
            else:
                if "curl" in words:
                    assert ADDRESS in statement, "a test asks no server but its own"
                    server = server or serve("bot.zici")
                    statement = statement.replace(ADDRESS, f"127.0.0.1:{server.port}")
                output = run_bash(statement, variables)
    return output


def run_bash(statement, variables):
    if os.name != "posix" or not shutil.which("curl"):
        pytest.skip("needs bash and curl")
    start = f"""
        set -euo pipefail
        zici() {{ {shlex.quote(sys.executable)} -m zici "$@"; }}
        curl() {{ command curl --fail --noproxy '*' "$@"; }}
    """
    done = subprocess.run(
        ["bash", "-c", start + statement], env=os.environ | variables, capture_output=True
    )
    assert done.returncode == 0, f"{statement}\n{done.stderr.decode()}"
    return done.stdout.decode()
