"""Serve a static site."""

import mimetypes
import socket
from pathlib import Path
from typing import Any, Self

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from bgvision.errors import BgvisionError


class Server:
    """It listens from the start, so that its port is known before it serves."""

    def __init__(self, site: Path, listener: socket.socket) -> None:
        mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers will not run.
        app = Starlette(
            routes=[Mount("/", StaticFiles(directory=site, html=True))],
            middleware=[Middleware(GZipMiddleware, compresslevel=6)],
        )
        headers = [("Cache-Control", "no-cache")]
        config = uvicorn.Config(app, headers=headers, log_config=None, lifespan="off", timeout_graceful_shutdown=1)
        self._server, self._listener = uvicorn.Server(config), listener
        self.server_port: int = listener.getsockname()[1]

    def serve_forever(self) -> None:
        self._server.run([self._listener])

    def shutdown(self) -> None:
        self._server.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.shutdown()


def make_server(site: Path, host: str, port: int) -> Server:
    try:
        return Server(site, socket.create_server((host, port)))
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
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
