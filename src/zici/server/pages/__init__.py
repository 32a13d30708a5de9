"""What our web pages share: the frame, the editor, the client, and the serving of files."""

from importlib.resources import files
from pathlib import PurePath
from string import Template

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
    """The files of a page's package, served as one `folder` with the shared ones.

    Its own are main.html, which goes into index.html, and the script and styles called `name`.
    """

    def __init__(self, package: str, folder: str, name: str) -> None:
        theme = files("zici.evaluation.report") / "theme.css"
        every = theme, *files(__name__).iterdir(), *files(package).iterdir()
        self._files = {f.name: f for f in every if PurePath(f.name).suffix in _MEDIA_TYPES}
        self._names = {"folder": folder, "name": name}

    def file(self, name: str) -> Response:
        if name not in self._files:
            raise RefusalError(404, "the page has no such file")
        text = self._files[name].read_text("utf-8")
        if name == "index.html":
            main = self._files["main.html"].read_text("utf-8")
            text = Template(text).substitute(self._names, main=main)
        return Response(text, 200, _HEADERS, _MEDIA_TYPES[PurePath(name).suffix])

    async def handle(self, state: object, request: Request, body: None) -> Response:
        """For an operation whose path ends in `{name}`."""
        return self.file(request.path_params["name"])
