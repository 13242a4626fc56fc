"""The commands that change a run. The terminal reads them from a line; the browser sends them."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from inspect import signature
from typing import NamedTuple, TypeVar

from idcifs_ref.errors import InputError
from idcifs_ref.feedback import Reply
from idcifs_ref.steering.session import Session

T = TypeVar("T")


class Command(NamedTuple):
    """`run` takes the session and then the arguments, as text. It may give text to show."""

    arguments: str
    help: str
    run: Callable[..., str | None]


def whole(text: str) -> int:
    """A whole number as typed."""
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{text!r} is not a whole number") from None


def _answering(reply: Reply) -> Callable[..., None]:
    return lambda session, word, *more: session.answer(reply, word, *more)


def _set_g(session: Session, g: str, *words: str) -> None:
    try:
        weight = None if g == "default" else float(g)
    except ValueError:
        raise InputError(f"{g!r} is not a number such as 2.5; the form is g N [WORD...]") from None
    session.set_g(weight, *words)


def _give(session: Session, cluster: str, word: str, *more: str) -> str:
    return session.give(cluster, word, *more)


def _rename(session: Session, cluster: str, *name: str) -> None:
    session.rename(cluster, " ".join(name))


ANSWERS = {
    "accept": Command("WORD...", "accept any words, offered or not", _answering(Reply.ACCEPT)),
    "reject": Command("WORD...", "reject them", _answering(Reply.REJECT)),
    "leave": Command("WORD...", "take back their answers", _answering(Reply.DONT_KNOW)),
    "give": Command("CLUSTER WORD...", "accept them as that cluster's words", _give),
    "f": Command("N", "show N words a round", lambda s, n: s.set_f(whole(n))),
    "g": Command("N [WORD...]", "weigh the accepted words, or these, by N or default", _set_g),
    "next": Command("", "re-cluster now, with the answers so far", Session.recluster),
}
CRITIQUES = {
    "together": Command("DOC DOC", "these two belong together", Session.together),
    "apart": Command("DOC DOC", "these two belong apart", Session.apart),
    "move": Command("DOC CLUSTER", "this document belongs in that cluster", Session.move),
    "eject": Command("DOC", "it doesn't belong where it is", Session.eject),
    "forget": Command("DOC", "take back what was said about it", Session.forget),
    "withdraw": Command(
        "N", "take back statement N of a refusal", lambda s, n: s.withdraw(whole(n))
    ),
    "keep": Command("CLUSTER", "this cluster is good: freeze it", lambda s, c: s.keep(c)),
    "release": Command("CLUSTER", "let it change again", lambda s, c: s.keep(c, kept=False)),
    "split": Command("CLUSTER", "divide it in two", Session.split),
    "merge": Command("CLUSTER CLUSTER", "make one of these two", Session.merge),
    "name": Command("CLUSTER [NAME]", "give it a name", _rename),
    "different": Command("", "give me a different clustering", Session.different),
}
GOING_BACK = {
    "undo": Command("", "take back the last thing that you did", Session.undo),
    "rollback": Command("N", "go back to snapshot N", lambda s, n: s.roll_back(whole(n))),
}
CHANGES = ANSWERS | CRITIQUES | GOING_BACK


def perform(session: Session, line: Sequence[str], commands: Mapping[str, Command]) -> str | None:
    """Run the command that the first word of the line names."""
    name, *arguments = line
    if name not in commands:
        guesses = " or ".join(get_close_matches(name, commands, n=2))
        hint = f"did you mean {guesses}?" if guesses else "help lists them"
        raise InputError(f"there is no command {name!r}; {hint}")
    command = commands[name]
    return call(command.run, session, arguments, f"the form is: {name} {command.arguments}".strip())


def call(function: Callable[..., T], session: Session, arguments: Sequence[str], usage: str) -> T:
    """Call a function, or refuse with `usage` if it takes another number of arguments."""
    try:
        signature(function).bind(session, *arguments)
    except TypeError:
        raise InputError(usage) from None
    return function(session, *arguments)
