"""The model file: one zip of JSON documents and an ONNX graph."""

import zipfile
from collections.abc import Mapping

import msgspec

from zici.errors import ModelError
from zici.io.files import ZIP_DAMAGE, StrPath, is_plain_zip, one_line, replacing
from zici.runtime.file.manifest import FORMAT_VERSION, MANIFEST

MAX_MODEL_BYTES = 2 << 30


class _Versioned(msgspec.Struct):
    format: int


def write_archive(path: StrPath, members: Mapping[str, bytes]) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            # Weights barely shrink, and inflating them would slow every start.
            method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)


def read_archive(path: StrPath) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
                limit = MAX_MODEL_BYTES >> 30
                raise ModelError(f"{path}: the model unpacks to over the limit of {limit} GiB")
            if not is_plain_zip(archive):
                raise ModelError(f"{path}: the model has a password or an unusual compression")
            # With no size, `read` would inflate past the one that the member states.
            members = {m.filename: archive.open(m).read(m.file_size) for m in archive.infolist()}
        version = msgspec.json.decode(members[MANIFEST], type=_Versioned).format
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror or error}") from error
    except (*ZIP_DAMAGE, msgspec.DecodeError) as error:
        cause = one_line(error)
        raise ModelError(f"{path}: not a zici model, or a truncated one ({cause})") from error
    if not 1 <= version <= FORMAT_VERSION:
        raise ModelError(
            f"{path}: the model has format {version}, and this zici reads up to format "
            f"{FORMAT_VERSION}; upgrade zici"
        )
    return members
