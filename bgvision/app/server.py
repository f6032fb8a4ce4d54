"""Serve a static site from memory. Only the files that it held at the start can be asked for."""

import gzip
import hashlib
import socket
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any

from bgvision.errors import BgvisionError

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".txt": "text/plain; charset=utf-8",
}


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        """A phone that leaves in mid-download is no news."""


def make_server(site: Path, host: str, port: int) -> ThreadingHTTPServer:
    files = {f"/{file.relative_to(site).as_posix()}": file.read_bytes() for file in site.rglob("*") if file.is_file()}
    compressed = cache(lambda name: gzip.compress(files[name], 4))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = self.path.partition("?")[0]
            name = "/index.html" if name == "/" else name
            if name not in files:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            zipped, tag = (
                "gzip" in self.headers.get("Accept-Encoding", ""),
                f'W/"{hashlib.sha256(files[name]).hexdigest()}"',
            )
            unchanged = self.headers.get("If-None-Match") == tag
            body = compressed(name) if zipped else files[name]
            self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
            headers = {
                "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
                "Content-Length": str(len(body)),
            }
            headers |= {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
            for key, value in (headers | ({"Content-Encoding": "gzip"} if zipped else {})).items():
                self.send_header(key, value)
            self.end_headers()
            if self.command == "GET" and not unchanged:
                self.wfile.write(body)

        def do_HEAD(self) -> None:
            self.do_GET()

        def log_message(self, *_: Any) -> None:
            """Requests are not logged."""

    try:
        return _Server((host, port), Handler)
    except (OSError, OverflowError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BgvisionError(
            "cannot_serve", f"Cannot listen on {host} port {port} ({cause}); choose another --port or --host."
        ) from None


def network_address() -> str:
    """This computer's address on its own network. Connecting a UDP socket picks the route and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()
