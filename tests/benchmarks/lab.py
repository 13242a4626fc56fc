"""How long the lab takes to start and to redraw, in Chromium. Needs the `peers` extra.

Usage: python tests/benchmarks/lab.py PYODIDE_FOLDER, with a folder inside this clone.
"""

import json
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread
from time import perf_counter

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
REPEATS = 15
# From a change of g, or a press of Next, until the page has been changed and laid out again.
TIMED = """async ([what, n]) => {
  const began = performance.now();
  if (what === "run") {
    setup.g = String(2 + n / 10);
    await run();
  } else {
    const stepper = steppers.get("alg5");
    stepper.position = n;
    await stepper.show();
  }
  if (lab.matches(".failed")) throw new Error(document.getElementById("error").innerText);
  document.body.offsetHeight;
  return performance.now() - began;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def setups():
    lines = (ROOT / "data_samples" / "vehicles.jsonl").read_text("utf-8").splitlines()
    texts = [" ".join(json.loads(line)["text"].split()) for line in lines]
    yield "pencil", {}
    yield "pencil, with a mistake", {"mistake": "yates-correction"}
    for n in (20, 100):
        documents = "\n".join(texts[:: len(texts) // n][:n])
        yield f"{n} of vehicles", {"documents": documents, "m": "50", "f": "10", "start": ""}


def main(pyodide):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT))
    Thread(target=server.serve_forever, daemon=True).start()
    folder = pyodide.absolute().relative_to(ROOT).as_posix()
    address = f"http://127.0.0.1:{server.server_port}/walkthrough/side-by-side.html"
    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        system, page = browser.new_browser_cdp_session(), browser.new_page(reduced_motion="reduce")

        def cpu():
            """Seconds, in the processes that run the page and its worker."""
            processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
            return sum(each["cpuTime"] for each in processes if each["type"] == "renderer")

        page.goto(f"{address}?pyodide=/{folder}")
        began, used = perf_counter(), cpu()
        page.evaluate("run()")
        print(f"start: {perf_counter() - began:.1f} s, CPU {cpu() - used:.1f} s")
        for name, changes in setups():
            page.evaluate("changes => adopt({ ...FIRST, ...changes })", changes)
            for what, part in (("run", "#lab"), ("step", "#alg5 .stepper")):
                page.locator(part).evaluate("part => part.scrollIntoView()")
                used = cpu()
                times = [page.evaluate(TIMED, [what, n]) for n in range(REPEATS)]
                mean = 1000 * (cpu() - used) / REPEATS
                print(f"{name}, {what}: median {median(times):.0f} ms, mean CPU {mean:.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
