"""A program that removes a folder once its input ends, as it does when the server is killed."""

import shutil
import signal
import sys
import time
from pathlib import Path

_TRIES = 60  # Workers that are finishing their requests may still hold or write files.

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdin.read()
    folder = Path(sys.argv[1])
    for _ in range(_TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            break
        time.sleep(1)
