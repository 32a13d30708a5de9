import os
import re
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import zici

from .process import TOKEN, serving, wait_until

UNSEEN = "请帮我打开空调"


def everywhere(question):
    """The distinct answers, from enough connections at once to meet both workers."""
    with ThreadPoolExecutor(6) as pool:
        return set(pool.map(lambda _: question(), range(18)))


def test_a_new_model_reaches_every_worker_and_drops_no_request(guarded):
    done = Event()

    def keep_asking():
        answers = []
        while not done.wait(0.01):
            answers.append(guarded.parse("打开台灯")["intent"])
        return answers

    with ThreadPoolExecutor() as pool:
        traffic = pool.submit(keep_asking)
        try:
            for name, intent in [("strict.zici", None), ("bot.zici", "on")] * 2:
                assert guarded.ask("PUT", "/model", {"model_file": name}).status_code == 204
                assert everywhere(lambda: guarded.parse(UNSEEN)["intent"]) == {intent}
                assert guarded.ask("GET", "/status").json()["model_file"] == name
        finally:
            done.set()
    assert set(traffic.result()) == {"on"}
    assert len(list((guarded.folder / "temporary").glob("*/*.zici"))) == 1


def test_a_bad_model_leaves_the_old_one(guarded, models, tmp_path):
    (models / "cut.zici").write_bytes((models / "bot.zici").read_bytes()[:-500])
    outside = shutil.copy(models / "strict.zici", tmp_path)
    (models / "link.zici").symlink_to(outside)
    before = guarded.ask("GET", "/status").json()
    for name in outside, os.path.relpath(outside, models), "link.zici", "", "\0", "x" * 5000:
        response = guarded.ask("PUT", "/model", {"model_file": name})
        assert response.status_code == 400
        assert response.json()["message"].endswith("not a file in the model's folder")
    response = guarded.ask("PUT", "/model", {"model_file": "cut.zici"})
    assert response.json()["message"].startswith("cut.zici: not a zici model")
    assert guarded.ask("PUT", "/v1/values", {"slot": "colour", "values": []}).status_code == 400
    assert guarded.ask("GET", "/status").json() == before
    assert everywhere(lambda: guarded.parse(UNSEEN)["intent"]) == {"on"}


def test_changes_made_at_once_all_hold_and_outlive_the_model(guarded, models):
    def listed():
        return guarded.ask("GET", "/v1/model").json()["holds"]["listed values"]

    def add(value):
        return guarded.ask("POST", "/v1/values", {"slot": "city", "values": [value]}).status_code

    before = listed()
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(add, ["拉萨", "银川", "西宁", "海口"])) == {204}
    assert everywhere(listed) == {before + 4}
    relative = os.path.relpath(models / "bot.zici", guarded.folder)
    assert guarded.ask("PUT", "/model", {"model_file": relative, "token": TOKEN}, False).ok
    assert everywhere(listed) == {before + 4}
    assert guarded.ask("PUT", "/v1/values", {"slot": "city", "values": ["拉萨"]}).ok
    assert everywhere(listed) == {before + 1}


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_a_restarted_worker_serves_the_changes(guarded):
    devices = {"slot": "device", "values": ["空调", "台灯", "电视"], "complete": True}
    assert guarded.ask("POST", "/v1/values", devices).ok
    worker = re.findall(r"server process \[(\d+)\]", guarded.log)[-1]
    # If uvicorn pings a worker as it dies, it waits a minute for the answer.
    guarded.process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(0.1)
        os.kill(int(worker), signal.SIGKILL)
        time.sleep(0.5)
    finally:
        guarded.process.send_signal(signal.SIGCONT)
    wait_until(lambda: guarded.log.count("startup complete") == 3)
    assert everywhere(lambda: guarded.parse("打开空条")["slots"][0]["value"]) == {"空调"}


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_sigterm_finishes_a_request_in_flight_and_clears_up(models, tmp_path):
    (tmp_path / "devices.txt").write_text("空调\n", "utf-8")
    options = "--values=device=devices.txt", "--complete=device", "--threshold=0"
    body = '{"text": "打开空条"}'.encode()
    head = f"POST /v1/parse HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n"
    with (
        serving(models / "strict.zici", tmp_path, *options) as server,
        socket.create_connection(("127.0.0.1", server.port), 60) as client,
    ):
        client.sendall(head.encode())
        assert b"100 Continue" in client.recv(100)
        server.process.terminate()
        wait_until(lambda: "Waiting for connections" in server.log)
        client.sendall(body)
        reply = client.makefile("rb").read().decode()
        assert server.process.wait(60) == 0
    assert '"intent":"on"' in reply
    assert '"value":"空调"' in reply
    assert not list((tmp_path / "temporary").glob("zici-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("workers", [1, 2])
def test_a_killed_server_leaves_no_worker_and_no_folder(models, tmp_path, workers):
    def port_is_free():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", server.port)) != 0

    with serving(models / "bot.zici", tmp_path, workers=workers) as server:
        assert list((tmp_path / "temporary").glob("zici-*"))
        server.process.kill()
        wait_until(lambda: not list((tmp_path / "temporary").glob("zici-*")))
        wait_until(port_is_free)
        wait_until(lambda: server.log.count("Finished server process") == workers or workers == 1)
    assert "Traceback" not in server.log


def test_the_models_description_has_no_path_or_dictionary(guarded, models):
    model = zici.load(models / "bot.zici")
    model.manifest.teacher = "C:\\Users\\someone\\teacher.zici"
    model.manifest.settings |= {"encoder": "/home/someone/rbt3", "dictionary": ["内部代号"]}
    model.save(models / "private.zici")
    assert guarded.ask("PUT", "/model", {"model_file": str(models / "private.zici")}).ok
    reply = guarded.ask("GET", "/v1/model")
    assert guarded.ask("PUT", "/model", {"model_file": "bot.zici"}).ok
    assert reply.json()["model_file"] == "private.zici"
    assert not re.search(f"someone|内部代号|{re.escape(models.name)}", reply.text)
