"""What our web pages share: the editor, the client, their phrases, and the serving of files."""

from importlib.resources import files
from pathlib import PurePath

from starlette.requests import Request
from starlette.responses import Response

from zici.server.web.failures import RefusalError

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Page:
    """The files of a page's package, served as one folder with the shared ones."""

    def __init__(self, package: str) -> None:
        theme = files("zici.evaluation.report") / "theme.css"
        every = theme, *files(__name__).iterdir(), *files(package).iterdir()
        self._files = {f.name: f for f in every if PurePath(f.name).suffix in _MEDIA_TYPES}

    def file(self, name: str) -> Response:
        if name not in self._files:
            raise RefusalError(404, "the page has no such file")
        media_type = _MEDIA_TYPES[PurePath(name).suffix]
        return Response(self._files[name].read_bytes(), 200, _HEADERS, media_type)

    async def handle(self, state: object, request: Request, body: None) -> Response:
        """For an operation whose path ends in `{name}`."""
        return self.file(request.path_params["name"])
