"""Clients that stall, send too much, or offer another protocol."""

import json
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from zici.server.web.connection import MAX_HEADER_BYTES

from .process import serving, wait_until

TIMEOUT, MAX_CONNECTIONS = 1, 20
BODY = '{"text": "打开台灯"}'.encode()
HEALTH = b"GET /health HTTP/1.1\r\n\r\n"
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"


def post(body=BODY, headers=b"", path=b"/v1/parse"):
    return b"POST %s HTTP/1.1\r\n%sContent-Length: %d\r\n\r\n%s" % (path, headers, len(body), body)


def reply(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, json.loads(response.read())


def read_to_end(client):
    content = b""
    with suppress(ConnectionError):
        while block := client.recv(1 << 20):
            content += block
    return content


def send_until_dropped(client, data):
    def is_dropped():
        try:
            client.send(data)
        except ConnectionError:
            return True
        return False

    return wait_until(is_dropped)


@pytest.fixture(scope="module")
def impatient(models, tmp_path_factory):
    options = f"--client-timeout={TIMEOUT}", f"--max-connections={MAX_CONNECTIONS}"
    with serving(models / "bot.zici", tmp_path_factory.mktemp("impatient"), *options) as server:
        yield server


@pytest.fixture
def connect(impatient):
    def connect(data=b"", server=impatient):
        client = clients.enter_context(socket.create_connection(("127.0.0.1", server.port), 15))
        client.sendall(data)
        return client

    with ExitStack() as clients:
        yield connect
    assert "Traceback" not in impatient.log


def test_stalled_clients_are_dropped_and_an_idle_one_is_kept(connect):
    idle = connect(post())
    assert reply(idle)[0] == 200
    stalled = [connect(data) for data in (b"", post()[:20], post()[:-3], HEALTH + post()[:20])]
    for first, then in (HEALTH, b"\r\n"), (HEALTH, b"GET"), (post(path=b"/no")[:-1], b"}"):
        stalled.append(connect(first))
        reply(stalled[-1])
        stalled[-1].sendall(then)
    assert [read_to_end(client).count(b"HTTP/1.1") for client in stalled] == [0, 0, 0, 1, 0, 0, 0]
    idle.sendall(post())
    assert reply(idle)[0] == 200


@pytest.mark.parametrize("start", [b"GET / HTTP/1.1\r\nX: ", post(b" " * 9999)[:99]], ids=len)
def test_a_trickle_does_not_hold_a_connection(connect, start):
    began = time.monotonic()
    send_until_dropped(connect(start), b"a")
    assert TIMEOUT <= time.monotonic() - began < 15


def test_a_slow_but_steady_body_is_answered(connect):
    request = post(BODY + b" " * 30_000)
    client = connect()
    for start in range(0, len(request), 2000):
        client.sendall(request[start : start + 2000])
        time.sleep(TIMEOUT / 10)
    assert reply(client)[1]["intent"] == "on"


def test_a_client_that_reads_no_reply_is_dropped(connect):
    client = connect(b"GET /openapi.json HTTP/1.1\r\n\r\n" * 3000)
    assert send_until_dropped(client, b"\r\n")


def test_pipelined_requests_are_all_answered(connect):
    client = connect(post() * 1500 + post(headers=b"Connection: close\r\n"))
    assert read_to_end(client).count(b"HTTP/1.1 200") == 1501


@pytest.mark.parametrize(("over", "code"), [(0, 200), (1, 431), (4 << 20, 431)])
def test_the_header_limit(connect, over, code):
    padding = MAX_HEADER_BYTES + over - len(post(headers=b"X: \r\n")) + len(BODY)
    assert reply(connect(post(headers=b"X: %s\r\n" % (b"a" * padding))))[0] == code


@pytest.mark.parametrize("data", [b"\x16\x03\x01 hello", b"CONNECT / HTTP/1.1\r\n\r\n"])
def test_what_is_no_request_is_refused(connect, data):
    assert reply(connect(data))[1]["reason"] == "BadRequest"


def test_stalled_connections_make_way_at_the_limit(connect, models, tmp_path):
    with serving(models / "bot.zici", tmp_path, "--max-connections=2") as server:
        first, second = connect(post()[:-1], server), connect(post()[:-1], server)
        assert reply(connect(post(), server))[0] == 200
        assert read_to_end(first) == b""
        second.sendall(b"}")
        assert reply(second)[0] == 200

        slow = post(json.dumps({"text": "打开台灯" * 600}).encode(), path=b"/v1/explain")
        busy = [connect(slow, server), connect(slow, server)]
        time.sleep(0.05)  # For their bodies to be read.
        assert reply(connect(HEALTH, server))[0] == 503
        assert [reply(client)[0] for client in busy] == [200, 200]


CHUNKED = b"POST /v1/parse HTTP/1.1\r\n%sTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n"


@pytest.mark.parametrize("data", [post(headers=H2C), CHUNKED % (H2C, len(BODY), BODY)], ids=len)
def test_an_offer_of_http2_is_answered_in_http1(connect, data):
    client, body_start = connect(), data.index(b"\r\n\r\n") + 4
    for cut in len(data), body_start, body_start + 5, 30:
        client.sendall(data[:cut])
        time.sleep(0.02)
        client.sendall(data[cut:])
        assert reply(client)[1]["intent"] == "on"
