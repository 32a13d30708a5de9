"""The playground's files."""

from importlib.resources import files

from starlette.responses import Response

from zici.server.web.failures import RefusalError

_FILES = {
    "index.html": (__name__, "text/html"),
    "playground.css": (__name__, "text/css"),
    "playground.js": (__name__, "text/javascript"),
    "correction.js": (__name__, "text/javascript"),
    "elements.js": (__name__, "text/javascript"),
    "phrases.js": (__name__, "text/javascript"),
    "theme.css": ("zici.evaluation.report", "text/css"),
}
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


def playground_file(name: str) -> Response:
    if name not in _FILES:
        raise RefusalError(404, "the playground has no such file")
    package, media_type = _FILES[name]
    return Response(files(package).joinpath(name).read_bytes(), 200, _HEADERS, media_type)
