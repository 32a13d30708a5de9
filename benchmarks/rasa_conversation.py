"""Checks that a real Rasa server holds a conversation with zici as its NLU."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import zici
from benchmarks import options
from benchmarks.peers.diet import RASA_ENVIRONMENT
from benchmarks.servers import TOKEN, Server, rasa_command, rasa_server, zici_server

PROJECT = Path(__file__).with_name("rasa_bot")
BUTTON = None
TURNS = [
    ("fills a slot", "我要从北京到魔都", "去上海，要什么车？"),
    ("follows a button", BUTTON, "已叫快车去上海。"),
    ("retrieves a response", "起步价多少钱", "起步价十四元。"),
    ("falls back", "恐龙是怎么灭绝的", "没听懂。"),
]


def converse(rasa: Server) -> bool:
    replies, passed = [], True
    for purpose, text, expected in TURNS:
        buttons = [button for reply in replies for button in reply.get("buttons", ())]
        message = {"sender": "check", "message": text or (buttons[0]["payload"] if buttons else "")}
        replies = json.loads(rasa.ask("POST", "/webhooks/rest/webhook", message))
        said = [reply["text"] for reply in replies]
        passed &= (right := said == [expected])
        print(f"{'ok' if right else 'FAILED'}: {purpose}: {message['message']} -> {said}")
    return passed


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    options.add_rasa(parser)
    python = parser.parse_args().rasa_python or parser.error("--rasa-python is required")
    with tempfile.TemporaryDirectory() as folder:
        project = Path(shutil.copytree(PROJECT, Path(folder, "bot")))
        zici.train(zici.read(project)).save(project / "bot.zici")
        subprocess.run(
            rasa_command(python, "train", "core", "--fixed-model-name=core"),
            cwd=project,
            env=os.environ | RASA_ENVIRONMENT,
            stdout=sys.stderr,
            check=True,
        )
        with zici_server(project / "bot.zici") as nlu:
            endpoints, credentials = project / "endpoints.yml", project / "credentials.yml"
            endpoints.write_text(json.dumps({"nlu": {"url": nlu.url, "token": TOKEN}}))
            credentials.write_text("rest:\n")
            files = f"--endpoints={endpoints}", f"--credentials={credentials}"
            with rasa_server(python, project / "models" / "core.tar.gz", *files) as rasa:
                sys.exit(0 if converse(rasa) else 1)


if __name__ == "__main__":
    main()
