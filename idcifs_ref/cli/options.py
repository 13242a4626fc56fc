"""The options that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from idcifs_ref.corpora.documents import Documents
from idcifs_ref.corpora.read import read_corpus
from idcifs_ref.corpora.text_files import read_text, read_word_list
from idcifs_ref.errors import InputError
from idcifs_ref.methods import ALGORITHMS, Method
from idcifs_ref.stop_words import STOP_WORDS

CORPUS_HELP = (
    "a folder, zip or tar of texts, web pages or mail; CSV, TSV or JSON Lines; a file with a "
    "document a line; or a name, such as the sample 'vehicles'"
)


def add_reading_options(parser: ArgumentParser) -> None:
    """How a CORPUS is read."""
    add = parser.add_argument_group("reading the documents").add_argument
    add("--stop-words", metavar="FILE", help="a stop list to use instead of the built-in one")
    add("--extra-stop-words", metavar="FILE", action="append", help="stop words to add to the list")
    add("--encoding", metavar="E", default="utf-8", help="of the files (default: utf-8)")
    add(
        "--text-column",
        metavar="C",
        action="append",
        help="the column or key of the text (default: text); repeat it to join several",
    )
    add("--label-column", metavar="C", help="the column or key of the label (default: label)")
    add("--id-column", metavar="C", help="the column or key of the id (default: id, or a number)")


def add_method_options(parser: ArgumentParser) -> None:
    """The parameters of Algorithm 5."""
    group = parser.add_argument_group("the paper's parameters")
    add = group.add_argument
    add("--algorithm", choices=ALGORITHMS, default="kmeans", help="(default: kmeans)")
    add("-m", type=int, default=Method.m, help=f"features to cluster on (default: {Method.m})")
    add("-f", type=int, default=Method.f, help=f"words shown each round (default: {Method.f})")
    add(
        "-g", type=float, default=Method.g, help=f"weight of accepted words (default: {Method.g:g})"
    )
    add = group.add_mutually_exclusive_group().add_argument
    add("--seed", type=int, default=0, help="chooses the start documents (default: 0)")
    add("--start-documents", type=id_list, metavar="ID,ID,...", help="K ids, instead of a seed")


def add_topics_option(add: Callable[..., object]) -> None:
    """The clusters that a person has in mind."""
    add("--topics", metavar="FILE", help="for --consensus, lines such as 'sport: match goal'")


def topics_from(options: Namespace) -> dict[str, list[str]] | None:
    """The topics in a file, if one was named."""
    if options.topics is None:
        return None
    from idcifs_ref.consensus.topics import read_topics

    return read_topics(options.topics, list_encoding(options.topics, options))


def id_list(text: str) -> list[str]:
    """Ids with commas between them."""
    return [name.strip() for name in text.split(",")]


def word_list(path: str | None, options: Namespace) -> list[str] | None:
    """The words in a file, if one was named."""
    return None if path is None else read_word_list(path, list_encoding(path, options))


def stop_words_from(options: Namespace) -> list[str] | None:
    """The stop list, unless it is just the built-in one."""
    stop_words = word_list(options.stop_words, options)
    for path in options.extra_stop_words or ():
        extra = read_word_list(path, list_encoding(path, options))
        stop_words = [*(STOP_WORDS if stop_words is None else stop_words), *extra]
    return stop_words


def list_encoding(path: str, options: Namespace) -> str:
    """A list of words or links may be UTF-8 even where the corpus is not."""
    try:
        if Path(path).is_file():  # A pipe can be read only once.
            read_text(path)
    except InputError:
        return str(options.encoding)
    return "utf-8"


def documents_from(source: str, options: Namespace) -> Documents:
    """A CORPUS, read as the reading options say."""
    return read_corpus(
        source,
        encoding=options.encoding,
        text_column=options.text_column,
        label_column=options.label_column,
        id_column=options.id_column,
        stop_words=stop_words_from(options),
    )
