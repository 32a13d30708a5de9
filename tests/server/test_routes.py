import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from .process import TOKEN

TEXTS = ["🙂打开电视机", "从北京到上海", "", " \n", "zxqv 龘靐"]


def test_replies_are_the_librarys(server, model):
    expected = [model.parse(text).to_dict() for text in TEXTS]
    assert [server.parse(text) for text in TEXTS] == expected
    many = server.ask("POST", "/v1/parse-many", {"texts": TEXTS * 40}).json()
    assert [(p["intent"], len(p["slots"])) for p in many] == [
        (p["intent"], len(p["slots"])) for p in expected * 40
    ]
    assert server.ask("POST", "/v1/parse-many", {"texts": []}).json() == []
    weights = msgspec.to_builtins(model.explain(TEXTS[0]))
    assert server.parse(TEXTS[0], "/v1/explain") == weights
    assert server.ask("GET", "/v1/model").json()["intents"] == model.intents


def test_context(server, model):
    assert server.parse("空调吧", asked="device") == model.parse("空调吧", asked="device").to_dict()
    assert server.parse("打开台灯", intents=["off"])["reason"] == "unsure"
    body = {"texts": ["成都", "打开台灯"], "asked": ["city", None], "intents": [None, ["on"]]}
    answer, command = server.ask("POST", "/v1/parse-many", body).json()
    assert (answer["reason"], answer["slots"][0]["name"]) == ("answer", "city")
    assert [rank["intent"] for rank in command["ranking"]] == ["on"]
    for path, wrong, message in [
        ("/v1/parse", {"text": "好", "asked": "day"}, "no slot 'day'"),
        ("/v1/parse", {"text": "好", "asked": ""}, "no slot ''"),
        ("/v1/parse", {"text": "好", "intents": []}, "intents is empty"),
        ("/v1/parse-many", body | {"asked": ["city"]}, "an entry for each text"),
        ("/v1/parse-many", body | {"intents": ["on", ["off"]]}, "must be a string"),
    ]:
        response = server.ask("POST", path, wrong)
        assert response.status_code == 400
        assert message in response.json()["message"]


def test_commands(server):
    commands = server.parse("打开台灯，再关掉空调", commands=True)["commands"]
    assert [command["intent"] for command in commands] == ["on", "off"]


@pytest.mark.parametrize("path", ["/v1/parse", "/model/parse"])
@pytest.mark.parametrize(
    ("body", "code", "message"),
    [
        (b"", 400, "empty"),
        (b'{"text": "', 400, "not valid JSON"),
        (b"[]", 400, "Expected `object`"),
        (b"{}", 400, "missing required field `text`"),
        (b'{"text": 5}', 400, "Expected `str`, got `int` - at `$.text`"),
        (rb'{"text": "\ud83d"}', 400, "lone surrogate"),
        (rb'{"text": "\ude00 and more"}', 400, "lone surrogate"),
        (rb'{"text": "\ud83d\ude00\\ud83d', 400, "not valid JSON"),
        ('{"text": "打开"}'.encode("gbk"), 400, "UTF-8"),
        (b'{"x": ' + b"[" * 100_000, 400, ""),
        (json.dumps({"text": "/" * 10_001}).encode(), 400, "the limit is 10,000"),
        (b" " * ((4 << 20) + 1), 413, "4 MiB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_bodies_are_refused(server, path, body, code, message):
    response = server.ask("POST", path, data=body)
    assert response.status_code == response.json()["code"] == code
    assert message in response.json()["message"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"texts": ["好"] * 1001}, "length <= 1000"),
        ({"texts": ["好", "啊" * 10_001]}, "texts[1]: the text has 10,001"),
        ({"texts": ["好"], "words": []}, "an entry for each"),
        ({"texts": ["好"], "words": [["坏"]]}, "do not spell"),
        ({"texts": ["好"], "command": True}, "unknown field `command`"),
        ({"texts": ["好"], "reference_time": "0001-01-01T00:00:00+14:00"}, "year"),
    ],
)
def test_bad_batches_are_refused(server, body, message):
    response = server.ask("POST", "/v1/parse-many", body)
    assert response.status_code == 400
    assert message in response.json()["message"]


def test_a_chunked_body_has_the_same_limit(server):
    assert server.ask("POST", "/v1/parse", data=iter([b" " * (1 << 20)] * 5)).status_code == 413
    assert server.ask("POST", "/v1/parse", data=iter([b'{"text"', b':"hi"}'])).status_code == 200


def test_unknown_routes_and_methods(server):
    assert server.ask("POST", "/model/train").json()["reason"] == "NotFound"
    assert server.ask("GET", "/playground/__init__.py").status_code == 404
    response = server.ask("GET", "/v1/parse")
    assert (response.status_code, response.headers["allow"]) == (405, "POST")
    assert server.ask("HEAD", "/health").status_code == 200


def test_health_answers_during_a_long_request(server):
    def parsed():
        lines = server.ask("GET", "/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith("zici_texts_total"))

    before, answered = parsed(), 0
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(
            server.ask, "POST", "/v1/parse-many", {"texts": ["打开台灯" * 2500] * 20}
        )
        while not batch.done():
            answered += server.ask("GET", "/health").ok and parsed() == before
    assert batch.result().ok
    assert answered > 5


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"host": "localhost:1"}, 200),
        ({"host": "[::1]:1"}, 200),
        ({"host": "NLU.example"}, 200),
        ({"host": "rebound.example"}, 403),
        ({"host": "127.0.0.1.rebound.example"}, 403),
        ({"host": "["}, 403),
        ({"host": "localhost:1", "origin": "http://localhost:1"}, 200),
        ({"host": "localhost:1", "origin": "http://localhost:2"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "https://app.example"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "script"}, 403),
    ],
)
def test_web_pages_cannot_reach_a_tokenless_server(server, headers, code):
    response = server.ask("POST", "/model/parse", {"text": "hi"}, headers=headers)
    assert response.status_code == code
    allowed = headers.get("origin") == "https://app.example"
    assert ("access-control-allow-origin" in response.headers) == allowed


def test_a_tokenless_server_cannot_be_changed(server):
    values = {"slot": "device", "values": []}
    assert (
        server.ask("PUT", "/model", {"model_file": "strict.zici", "token": ""}).status_code == 403
    )
    assert server.ask("PUT", "/v1/values", values).status_code == 403
    assert server.ask("POST", "/v1/values", values).status_code == 403


def test_the_token_guards_all_but_the_open_routes(guarded):
    paths = guarded.ask("GET", "/openapi.json", signed=False).json()["paths"]
    answered = {
        path
        for path, methods in paths.items()
        for method in methods
        if guarded.ask(method, f"{path}?token=no", {"token": None}, False).status_code != 401
    }
    assert answered == {"/", "/version", "/health"}


def test_where_the_token_may_be_and_that_it_is_not_logged(guarded):
    body = {"text": "私密的话"}
    assert guarded.ask("POST", f"/model/parse?token={TOKEN}", body, False).ok
    assert guarded.ask("POST", "/model/parse", body, False, params={"token": TOKEN}).ok
    assert guarded.ask("POST", "/model/parse", body | {"token": TOKEN, "message_id": "1"}, False).ok
    assert guarded.ask("POST", "/model/parse", body, headers={"host": "any.example"}).ok
    assert not guarded.ask("POST", "/model/parse", body | {"token": TOKEN[:-1]}, False).ok
    assert not guarded.ask("POST", "/model/parse", signed=False, data=b"\xff").ok
    assert "s3cret" not in guarded.log
    assert "私密" not in guarded.log


def test_metrics_count_every_worker(guarded):
    def count(name):
        lines = guarded.ask("GET", "/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))

    names = 'zici_requests_total{route="/v1/parse",status="200"}', 'zici_texts_total{intent="on"}'
    before = [count(name) for name in names]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(guarded.parse, ["打开台灯"] * 60))
    assert [count(name) - 60 for name in names] == before


def test_schemathesis_finds_no_fault(server):
    schema = schemathesis.openapi.from_dict(server.ask("GET", "/openapi.json").json())
    cases = schema.include(method="POST").exclude(path="/v1/values").as_strategy()
    cases |= schema.include(method="GET").as_strategy()
    wanted = [
        not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]

    @given(cases)
    @settings(
        max_examples=80,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case):
        case.call_and_validate(base_url=server.url, checks=wanted)

    check()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.zici", "--host=0.0.0.0"], "--no-token"),
        (["missing.zici"], "missing.zici: No such file"),
        (["bot.zici", "--complete=colour"], "no slot 'colour'"),
    ],
)
def test_refusals_to_start(models, monkeypatch, arguments, message):
    monkeypatch.delenv("ZICI_TOKEN", raising=False)
    command = [sys.executable, "-m", "zici", "serve", *arguments]
    result = subprocess.run(command, cwd=models, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr


def test_a_client_that_leaves_midway_is_no_fault(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"POST /v1/parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert server.parse("打开台灯")["intent"] == "on"
    assert "ERROR" not in server.log


def test_requests_that_arrive_together_get_their_own_answers(server, model):
    texts = ["打开台灯", "关掉空调", "从北京到上海", " "] * 20
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(server.parse, texts))
    assert [(r["text"], r["intent"]) for r in replies] == [
        (t, model.parse(t).intent) for t in texts
    ]
