"""Answers the page's two requests, as JSON: run this setup, and show this frame of it."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any

from walkthrough.lab.edits import Version
from walkthrough.lab.frames import Frame, runs_of
from walkthrough.lab.outcome import outcome, verdict
from walkthrough.lab.runs import Runs, Setup

Json = dict[str, Any]
MOST_PRINTED = 2_000


class _Printed(StringIO):
    """The start of what edited code prints. An endless loop may print for ever."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


class Server:
    """It keeps the latest setup's runs, and the frames made from them so far."""

    def __init__(self) -> None:
        self.paper = self.code = Version({})
        self.runs: Runs | None = None
        self.frames: dict[tuple[str, int], list[Frame]] = {}

    def answer(self, request: str) -> str:
        """The reply. Whatever the reader's code raises is an error to show, never a crash."""
        asked, printed = json.loads(request), _Printed()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                reply = self._run(**asked) if "setup" in asked else self._frame(**asked)
        except BaseException as error:
            reply = {"error": self.code.fault(error)}
        return json.dumps({**reply, "printed": printed.getvalue()})

    def _run(self, setup: Json, mistake: Json | None = None) -> Json:
        asked, self.runs, self.frames = Setup(**setup), None, {}
        self.code = Version(asked.edits, mistake) if asked.edits or mistake else self.paper
        runs = Runs(asked, self.code)
        parts = outcome(runs)
        self.runs = runs
        if self.code is not self.paper:
            parts["verdict"] = verdict(Runs(asked, self.paper), runs)
        return parts

    def _frame(self, algorithm: str, run: int, position: int, moment: str | None = None) -> Json:
        """The frame that is nearest to this position or, in the first run, has this name."""
        if not self.runs:
            return {"error": {"message": "There is no run to step through: the lab shows why."}}
        offered = runs_of(self.runs, algorithm)
        run = 0 if moment else min(run, len(offered) - 1)
        if (algorithm, run) not in self.frames:
            self.frames[algorithm, run] = list(list(offered.values())[run])
        frames = self.frames[algorithm, run]
        if moment:
            position = [frame.moment for frame in frames].index(moment)
        position = min(position, len(frames) - 1)
        lines, says, view, _ = frames[position]
        place = {"runs": list(offered), "run": run, "position": position, "count": len(frames)}
        return {**place, "lines": lines, "says": says, "view": [draw() for draw in view]}
