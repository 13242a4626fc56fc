"""Browsers that can reach only this computer, and Pyodide served on it. For slow tests."""

import json
import re
import shutil
import subprocess
import tarfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from time import monotonic, sleep

import pytest

from walkthrough.builder.lab import PYODIDE_VERSION

SCREENS = {"laptop": (1280, 720), "old projector": (1024, 768), "phone": (360, 740)}
NO_OTHER_HOST = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0}


@pytest.fixture(scope="session")
def serve():
    """Serve a folder on loopback, as a CDN would, and record what is asked for."""

    @contextmanager
    def serving(folder):
        asked = []

        class Handler(SimpleHTTPRequestHandler):
            def end_headers(self):
                self.send_header("Access-Control-Allow-Origin", "*")
                super().end_headers()

            def log_request(self, *status):
                asked.append(f"{self.command} {self.path}")

        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
            server.address, server.asked = f"http://127.0.0.1:{server.server_port}/", asked
            Thread(target=server.serve_forever, daemon=True).start()
            yield server
            server.shutdown()

    return serving


@pytest.fixture(scope="session")
def pyodide_folder(tmp_path_factory):
    """The files of the pinned Pyodide, from its npm package."""
    npm, home = shutil.which("npm"), tmp_path_factory.mktemp("pyodide")
    if not npm:
        pytest.skip("npm is not installed")
    subprocess.run([npm, "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"], cwd=home, check=True)
    with tarfile.open(next(home.glob("*.tgz"))) as archive:
        archive.extractall(home, filter="data")
    return home / "package"


@pytest.fixture(scope="session")
def offline_chromium(browser):
    """A Chromium that cannot look any host up, even if a test's page asks for one."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    chromium = browser.browser_type.launch(executable_path=program, args=NO_OTHER_HOST)
    yield chromium
    chromium.close()


@pytest.fixture
def visit(offline_chromium, repository):
    """Open the side-by-side page, or another address. It must raise no error."""
    contexts, errors = [], []

    def open_page(ending="", screen="laptop", address=None, **options):
        size = dict(zip(("width", "height"), SCREENS[screen], strict=True))
        contexts.append(offline_chromium.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)  # Python loads slowly on a busy machine.
        page.requested = []
        page.on("pageerror", lambda error: errors.append(error))
        page.context.on("request", lambda request: page.requested.append(request.url))
        page.goto((address or (repository / "walkthrough" / "side-by-side.html").as_uri()) + ending)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


class FirefoxPage:
    """A few methods of Playwright's page, over WebDriver BiDi. Playwright needs its own Firefox."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression}) ?? 'null'", "awaitPromise": False}
        outcome = self.send("script.evaluate", target={"context": self.context}, **script)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def _on(self, selector, function):
        return self.evaluate(f"({function})(document.querySelector({json.dumps(selector)}))")

    def wait_for_selector(self, selector):
        deadline = monotonic() + 120
        while not self._on(selector, "Boolean"):
            assert monotonic() < deadline, selector
            sleep(0.2)

    def inner_text(self, selector):
        return self._on(selector, "e => e.innerText")

    def click(self, selector):
        self._on(selector, "e => e.scrollIntoView({block: 'center'})")
        box = self._on(selector, "e => e.getBoundingClientRect()")
        move = {"type": "pointerMove", "x": int(box["x"]) + 9, "y": int(box["y"]) + 9}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *presses]}
        self.send("input.performActions", context=self.context, actions=[mouse])

    def fill(self, selector, text):
        self.click(selector)
        self._on(selector, "e => e.select()")
        assert self.evaluate(f"document.execCommand('insertText', false, {json.dumps(text)})")


@pytest.fixture
def firefox(tmp_path_factory):
    """A page in the system's Firefox, which cannot look any host up."""
    client = pytest.importorskip("websockets.sync.client")
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not program:
        pytest.skip("Firefox is not installed")
    profile = tmp_path_factory.mktemp("firefox")
    settings = (f'user_pref("{name}", {json.dumps(x)});' for name, x in FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("\n".join(settings), "utf-8")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            Thread(target=process.stderr.read, daemon=True).start()
            with client.connect(f"{address}/session", proxy=None, open_timeout=120) as socket:
                yield FirefoxPage(socket)
        finally:
            process.terminate()
