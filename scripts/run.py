"""Sets up .venv, then runs the demo or the tests: python scripts/run.py demo|test"""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXAMPLE = "examples/assistant"


def python(*arguments: str) -> None:
    if status := subprocess.call([PYTHON, *arguments], cwd=ROOT):
        sys.exit(status)


def install(extra: str) -> None:
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    python("-m", "pip", "install", "-q", "-c", "scripts/constraints.txt", "-e", f".[{extra}]")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("job", choices=["demo", "test"])
arguments, for_pytest = parser.parse_known_args()
if arguments.job == "demo":
    install("train")
    data = f"{EXAMPLE}/train.jsonl", f"{EXAMPLE}/slots.json"
    python("-m", "zici", "train", *data, "-o", "assistant.zici")
    python("-m", "zici", "parse", "assistant.zici", "播放周董的晴天")
else:
    install("dev")
    python("-m", "pytest", *for_pytest)
