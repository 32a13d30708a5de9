"""Firefox, driven by Marionette: WebDriver's commands as JSON on a socket."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from .process import wait_until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
ENTER = "\ue007"
_PREFERENCES = {
    "marionette.port": 0,
    "intl.accept_languages": "en",
    # With no names and no proxy, it can reach only the addresses that a test gives it.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self.command("NewSession")

    def _receive(self):
        size = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(size)))

    def command(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error
        return result and result.get("value")

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments, sandbox=None)

    def all(self, selector, attribute="textContent"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e[arguments[1]])"
        return self.run(script, selector, attribute)

    def find(self, selector):
        script = "return document.querySelector(arguments[0])"
        return wait_until(lambda: self.run(script, selector))

    def click(self, selector):
        self.command("ElementClick", id=next(iter(self.find(selector).values())))

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def drag(self, first, last):
        """From the left of one of the sentence's characters to the right of another."""
        spans = self.run("return [...document.querySelectorAll('.sentence span')]")
        steps = [
            {"type": "pointerMove", "origin": spans[first], "x": -6, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": spans[last], "x": 6, "y": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "m", "actions": steps}])


@contextmanager
def started(profile):
    lines = (f'user_pref("{k}", {json.dumps(v)});\n' for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            told = profile / "MarionetteActivePort"
            port = int(wait_until(lambda: told.exists() and told.read_text()))
            with socket.create_connection(("127.0.0.1", port), 120) as s, s.makefile("rwb") as f:
                yield Firefox(f)
        finally:
            process.terminate()
