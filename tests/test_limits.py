"""Small files that could take much memory or time, each in a process that is allowed little."""

import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.fuzzing import unzipped, zipped
from tests.helpers import ROOT
from tests.samples import SAMPLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")

MODEL = ROOT / "tests" / "saved" / "format-1.zici"
CAPPED = """
import resource, zici.cli
resource.setrlimit(resource.RLIMIT_DATA, (700 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
zici.cli.main()
"""
READ, INFO, PARSE = ["convert", "--to", "jsonl"], ["info"], ["parse", MODEL, "--workers", "1", "-i"]


def with_a_gigabyte(original, name, stated):
    """A zip whose member `name` inflates to 1 GiB, whatever size is stated for it."""

    def write(path):
        deflate = zlib.compressobj(wbits=-15)
        megabyte = deflate.compress(bytes(1 << 20)) + deflate.flush(zlib.Z_FULL_FLUSH)
        with zipfile.ZipFile(path, "w") as archive:
            for key, content in (unzipped(original) | {name: megabyte * 1024}).items():
                archive.writestr(key, content)
            member = archive.getinfo(name)
            member.compress_type, member.file_size = zipfile.ZIP_DEFLATED, stated
            member.CRC = zlib.crc32(bytes(10))

    return write


def holding(content):
    return lambda path: path.write_bytes(content)


CASES = {
    "big.zici": (INFO, with_a_gigabyte(MODEL.read_bytes(), "graph.onnx", 2 << 30), "of 2 GiB"),
    "lying.zici": (INFO, with_a_gigabyte(MODEL.read_bytes(), "graph.onnx", 10), "ONNXRuntime"),
    "lying.xlsx": (READ, with_a_gigabyte(SAMPLES["xlsx"]["a.xlsx"], "xl/styles.xml", 10), "CRC"),
    "deep.zip": (READ, holding(zipped({"a/" * 1500 + "a.txt": ""})), "the limit of 32"),
    "wider.csv": (READ, holding(b"text" + b"," * 16_384 + b"\na"), "the limit of 16,384"),
    "wide.csv": (PARSE, holding(b"text" + b"," * 16_383 + b"\na" * 600 + b'\n"'), "1 of 601 rows"),
    "endless.csv": (PARSE, holding(b"id,text\n" + b'a","b\n' * 30_000), "30,000 of 30,000 rows"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_small_file_takes_little(tmp_path, name):
    command, write, message = CASES[name]
    write(tmp_path / name)
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, *command, tmp_path / name],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    last = result.stderr.splitlines()[-1]
    assert last.startswith("error: ") and message in last
