"""The terminal: a word at a time, with commands in between. It reads lines, typed or piped."""

import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module

from idcifs_ref.errors import InputError
from idcifs_ref.feedback import Reply
from idcifs_ref.output.text import one_line
from idcifs_ref.steering import screens
from idcifs_ref.steering.commands import (
    ANSWERS,
    CHANGES,
    CRITIQUES,
    GOING_BACK,
    Command,
    perform,
    whole,
)
from idcifs_ref.steering.exports import EXPORTS, export
from idcifs_ref.steering.session import Session

Working = Callable[[str], AbstractContextManager[object]]

REPLIES = {
    **dict.fromkeys(("y", "yes", "a", "accept"), Reply.ACCEPT),
    **dict.fromkeys(("n", "no", "r", "reject"), Reply.REJECT),
    **dict.fromkeys(("", "l", "leave", "s", "skip"), Reply.DONT_KNOW),
}
KEYS = {
    "y or a": "accept it: it tells apart the clusters that you want",
    "n or r": "reject it: it will not be used",
    "Enter": "leave it: you don't know",
    "give CLUSTER": "accept it as that cluster's word",
    "b": "go back a word",
}
SYNONYMS = {"?": "help", "h": "help", "add": "accept", "q": "quit", "exit": "quit", "b": "back"}
WELCOME = """\
Accept the words that tell apart the clusters you want. After the last word, or
when you type next, the documents are clustered again. Type help for the rest."""


def _compare(session: Session, first: str, second: str | None = None) -> str:
    return screens.comparison(session, whole(first), whole(second or str(session.state.at)))


def _list(session: Session, cluster: str, most: str = str(screens.LISTED)) -> str:
    return screens.listing(session, session.scene.members(session.cluster(cluster)), whole(most))


def _doubtful(session: Session, most: str = "20") -> str:
    found = session.scene.doubtful[: max(0, whole(most))]
    return screens.listing(session, found, len(found))


def _find(session: Session, word: str, *more: str) -> str:
    return screens.listing(session, session.find(" ".join([word, *more])))


def _export(session: Session, folder: str | None = None) -> str:
    return f"Wrote {', '.join(EXPORTS)} in\n  {one_line(str(export(session, folder)))}"


def _help(_: Session) -> str:
    sections = [screens.command_list("The word on show", KEYS.items())]
    for title, commands in SECTIONS.items():
        rows = ((f"{name} {each.arguments}", each.help) for name, each in commands.items())
        sections.append(screens.command_list(title, rows))
    return "\n".join([*sections, 'Put "quotes" round an id or a name that has blanks.'])


LOOKING = {
    "clusters": Command("", "words, key sentences and typical documents", screens.clusters),
    "words": Command("", "this round's words, all at once", screens.words),
    "answers": Command("", "every word accepted or rejected", screens.answers),
    "moved": Command("", "what the last step moved, and why", screens.moves),
    "list": Command("CLUSTER [N]", "N of its documents, from sure to doubtful", _list),
    "doubtful": Command("[N]", "the N least sure documents, for you to move", _doubtful),
    "find": Command("WORD...", "the documents with these words, or this in their id", _find),
    "read": Command("DOC", "a document, with the accepted words marked", screens.reading),
}
THE_RUN = {
    "history": Command("", "the snapshots", screens.snapshots),
    "compare": Command("N [M]", "snapshot N with M, or with this one", _compare),
    **GOING_BACK,
    "export": Command("[FOLDER]", "write the clusters, words and log as CSV", _export),
    "help": Command("", "this list", _help),
    "quit": Command("", "stop; every step is saved already", lambda _: None),
}
SECTIONS = {"Words": ANSWERS, "Looking": LOOKING, "Critiques": CRITIQUES, "The run": THE_RUN}
COMMANDS = CHANGES | LOOKING | THE_RUN


def converse(session: Session, working: Working = nullcontext) -> None:
    """Steer from standard input until `quit`, or until the input ends.

    Each line is obeyed inside `working(message)`, which may show a sign of work.
    """
    if sys.stdin is None:
        raise InputError("standard input is closed, so there is no way to answer")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # gives input() its line editing and history
    print(screens.overview(session), WELCOME, sep="\n\n")
    place = _first_unanswered(session)
    while (line := _ask(session, place)) != ["quit"]:
        try:
            with working("Working..."):
                place, shown = _obey(session, line, place)
            if shown:
                print(shown)
        except (InputError, OSError) as error:
            sys.stdout.flush()
            print(screens.wrapped(f"Not done: {error}"), file=sys.stderr)


def _ask(session: Session, place: int) -> list[str]:
    """Show the word at this place, and read a line as a command and its arguments."""
    offered = session.asked
    if place < len(offered):
        offer, earlier = session.scene.offer(offered[place]), session.state.controls.answers
        print("\n" + screens.question(session, offer, f"[{place + 1}/{len(offered)}]"))
        was = f" (was {earlier[offer.stem]})" if offer.stem in earlier else ""
        prompt = f"y accept, n reject, Enter leave, ? help{was} > "
    else:
        prompt = "\nNo word is waiting. Enter re-clusters, ? helps > "
    try:
        line = input(prompt)
    except EOFError:
        print()
        return ["quit"]
    except UnicodeError:
        raise InputError(f"the answers are not {sys.stdin.encoding} text") from None
    if not sys.stdin.isatty():
        print(one_line(line))
    return split_line(line)


def split_line(line: str) -> list[str]:
    """A command under its own name, and its arguments.

    >>> split_line('''Add Bob's "two words" ''')
    ['accept', "Bob's", 'two words']
    """
    found = re.findall(r'"([^"]*)"|(\S+)', line.removeprefix("\ufeff"))
    name, *arguments = [quoted or bare for quoted, bare in found] or [""]
    return [SYNONYMS.get(name.lower(), name.lower()), *arguments]


def _obey(session: Session, line: list[str], place: int) -> tuple[int, str]:
    """Do what a line says. Gives the place of the word to ask about next, and what to print."""
    before, offered, shown = session.state, session.asked, []
    if line == ["back"]:
        return max(0, place - 1), ""
    is_gift = len(line) == 2 and line[0] == "give"
    if is_reply := is_gift or (len(line) == 1 and line[0] in REPLIES):
        if place < len(offered):
            word = session.documents.spelling[offered[place]]
            if is_gift:
                session.give(line[1], word)
            else:
                session.answer(REPLIES[line[0]], word)
        elif line[0]:
            raise InputError("no word is waiting for an answer")
        if _first_unanswered(session) == len(offered):
            session.recluster()
    elif text := perform(session, line, COMMANDS):
        if session.state is before:
            return place, text
        shown.append(screens.wrapped(text))
    if (session.state.at, session.state.names) != (before.at, before.names):
        shown.insert(0, "\n" + screens.overview(session))
    elif not is_reply:
        shown.insert(0, screens.settings(session))
    return _first_unanswered(session), "\n".join(shown)


def _first_unanswered(session: Session) -> int:
    offered, answers = session.asked, session.state.controls.answers
    return next((n for n, stem in enumerate(offered) if stem not in answers), len(offered))
