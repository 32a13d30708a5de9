import json
import os

V = json.loads(os.environ.get("TUNE", "{}"))


def T(name, default):
    return V.get(name, default)
