import shutil
import threading
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from bgvision.app.server import make_server
from bgvision.app.site import stamp
from bgvision.cli import main

SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def site(program, tmp_path_factory):
    program("npm")
    folder = tmp_path_factory.mktemp("site")
    assert main(["app", "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def new_version(site, tmp_path_factory):
    def new(additions):
        """The site, with some text added to each file that is named."""
        folder = shutil.copytree(site, tmp_path_factory.mktemp("version") / "site")
        for name, addition in additions.items():
            (folder / name).write_bytes((folder / name).read_bytes() + addition.encode())
        stamp(folder)
        return folder

    return new


@pytest.fixture(scope="module")
def serve():
    """Serves a folder as `bgvision app` does, and gives its address."""

    def start(folder):
        server = servers.enter_context(make_server(folder, "127.0.0.1", 0))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}/"

    with ExitStack() as servers:
        yield start


class Host(ThreadingHTTPServer):
    """A static host as the awkward ones are: the site is under a path, and index.html redirects to its folder."""

    def __init__(self, folder):
        self.folder, self.requests, self.broken, self.stalled = folder, [], set(), set()
        self.released = threading.Event()
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/games/bg/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        pass

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        name = urlsplit(self.path).path.removeprefix("/games/bg/")
        self.server.requests.append(name)
        if name in self.server.stalled:
            self.server.released.wait()
        elif name == "index.html":
            self.send_response(308)
            self.send_header("Location", self.server.address)
            self.end_headers()
        elif name in self.server.broken or name.startswith("/"):
            self.send_error(503)
        else:
            del self.headers["If-Modified-Since"]
            self.directory, self.path = str(self.server.folder), f"/{name}"
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def new_host():
    hosts = []
    yield lambda folder: hosts.append(Host(folder)) or hosts[-1]
    for host in hosts:
        host.stop()


class Phone:
    def __init__(self, browser, **options):
        self.page = browser.new_context(**SMALL_PHONE, **options).new_page()
        self.page.set_default_timeout(120_000)
        self.errors, self.last_tap = [], None
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names):
        """Unhurried where one tap follows another on the same spot, which the app would take for a double tap."""
        for name in names:
            box = self.button(name).bounding_box()
            spot = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if self.last_tap and abs(spot - self.last_tap) < 30:
                self.page.wait_for_timeout(450)
            self.last_tap = spot
            self.button(name).tap()

    def advice(self):
        return self.page.locator("#answer[data-advice]").get_attribute("data-advice")

    def xgid(self):
        return self.page.evaluate("location.hash.slice(1).split('&')[0]")

    def open(self, text):
        self.page.evaluate("(text) => new Promise((done) => { onhashchange = done; location.hash = text; })", text)

    def show(self, photo):
        self.page.wait_for_selector(".app")
        before = self.page.evaluate("history.state.id")
        self.page.set_input_files("#choose", photo)
        self.page.wait_for_function("(before) => history.state.id !== before", arg=before)


@pytest.fixture(scope="module")
def new_phone(browser):
    phones = []
    yield lambda **options: phones.append(Phone(browser, **options)) or phones[-1]
    assert [error for phone in phones for error in phone.errors] == []
