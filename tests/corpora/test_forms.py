"""Every form of a CORPUS, as people really save it, gives the same documents or a clear error."""

import io
import json
import tarfile
import warnings
import zipfile
from argparse import ArgumentParser
from pathlib import Path
from random import Random

import pytest

from idcifs_ref import InputError, InputWarning, read_corpus
from idcifs_ref.cli.options import add_reading_options, stop_words_from
from idcifs_ref.corpora import text_files

FILES = {"air/1.txt": "Wings, naïve", "air/2.txt": "Pilots", "road/1.txt": "Tyres"}
TEXTS, LABELS = tuple(FILES.values()), ("air", "air", "road")
CLUTTER = [".DS_Store", "air/.DS_Store", "__MACOSX/air/._1.txt", ".git/HEAD", "README.md"]
TABLE = 'text,label\n"Wings, naïve",air\nPilots,air\nTyres,road\n'


def encoded(content):
    return content if isinstance(content, bytes) else content.encode()


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded(content))
    return path


def as_folder(home, files):
    for name, content in files.items():
        saved(home / "corpus" / name, content)
    return home / "corpus"


def as_zip(home, files):
    with zipfile.ZipFile(home / "corpus.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in reversed(files.items()):
            archive.writestr(f"my corpus/{name}", content)
    return home / "corpus.zip"


def as_tar(home, files):
    with tarfile.open(home / "corpus.tar.gz", "w:gz") as archive:
        for name, content in reversed(files.items()):
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(encoded(content))
            archive.addfile(member, io.BytesIO(encoded(content)))
    return home / "corpus.tar.gz"


every_container = pytest.mark.parametrize("pack", [as_folder, as_zip, as_tar])


@every_container
def test_sub_folders_are_labels_and_clutter_is_ignored(pack, tmp_path):
    documents = read_corpus(pack(tmp_path, FILES | dict.fromkeys(CLUTTER, b"junk \xff")))
    assert (documents.ids, documents.texts, documents.labels) == (tuple(FILES), TEXTS, LABELS)


@every_container
def test_a_flat_folder_has_no_labels(pack, tmp_path):
    documents = read_corpus(pack(tmp_path, {"b.txt": "Tyres", "a.txt": "Wings"}))
    assert (documents.ids, documents.labels) == (("a.txt", "b.txt"), None)


@every_container
def test_binary_files_are_named_and_not_read(pack, tmp_path):
    binary = {"air/a.pdf": b"%PDF-1.4 stream", "air/b.png": b"\x89PNG\0\0\0"}
    with pytest.warns(InputWarning, match="air/a.pdf, air/b.png"):
        assert read_corpus(pack(tmp_path, FILES | binary)).texts == TEXTS


@every_container
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_not_guessed(pack, encoding, tmp_path):
    source = pack(tmp_path, {name: text.encode(encoding) for name, text in FILES.items()})
    with pytest.raises(InputError, match=r"air/1\.txt is not utf-8 .*--encoding"):
        read_corpus(source)
    assert read_corpus(source, encoding=encoding).texts == TEXTS


@every_container
def test_a_corpus_past_the_limit_is_refused(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_BYTES", 50_000)
    with pytest.raises(InputError, match="limit"):
        read_corpus(pack(tmp_path, {"a.txt": "a" * 30_000, "b.txt": "b" * 30_000}))


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_a_stream_with_no_end_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(text_files, "MAX_BYTES", 50_000)
    with pytest.raises(InputError, match="limit"):
        read_corpus("/dev/zero")


def test_a_file_beside_the_label_folders_is_kept_and_named(tmp_path):
    with pytest.warns(InputWarning, match="have none: loose.txt"):
        documents = read_corpus(as_folder(tmp_path, FILES | {"loose.txt": "Roads"}))
    assert (len(documents), documents.labels) == (4, None)


def test_a_link_back_into_the_folder_is_not_followed_for_ever(tmp_path):
    folder = as_folder(tmp_path, FILES)
    (folder / "air" / "loop").symlink_to(folder)
    assert read_corpus(folder).texts == TEXTS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.csv", TABLE),
        ("windows.CSV", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("old-mac.csv", TABLE.replace("\n", "\r")),
        ("semicolons.csv", "text;label\nWings, naïve;air\nPilots;air\nTyres;road"),
        ("tabs.csv", "text\tlabel\nWings, naïve\tair\nPilots\tair\nTyres\troad"),
        ("excel.txt", "Text\tLabel\nWings, naïve\tair\nPilots\tair\nTyres\troad"),
        ("typed.csv", 'Label , Text \nair , "Wings, naïve"\n\nair, Pilots\n,\nroad, Tyres,,\n'),
        ("titled.csv", "Our survey, 2020\n\n" + TABLE),
        ("joined.csv", TABLE.replace("Tyres", "text,label\nTyres")),
        (
            "clean.jsonl",
            "\n\n".join(json.dumps({"text": FILES[n], "label": n[:-6]}) for n in FILES),
        ),
        ("array.json", json.dumps([{"Text": FILES[n], "Label": n[:-6]} for n in FILES], indent=1)),
    ],
)
def test_a_table_as_people_save_it(name, content, tmp_path):
    documents = read_corpus(saved(tmp_path / name, content))
    assert (documents.ids, documents.texts, documents.labels) == (("1", "2", "3"), TEXTS, LABELS)


def test_a_huge_cell_with_line_breaks_is_read_whole(tmp_path):
    cell = "wing, road\n" * 20_000
    assert read_corpus(saved(tmp_path / "a.csv", f'id,text\nx,"{cell}"\ny,\n')).texts == (cell, "")


def test_a_single_column_needs_no_quotes(tmp_path):
    documents = read_corpus(saved(tmp_path / "a.csv", "text\nWings, naïve\nPilots\nTyres\n"))
    assert documents.texts == TEXTS


def test_an_empty_text_in_a_single_column_is_a_document(tmp_path):
    assert read_corpus(saved(tmp_path / "a.csv", 'text\na\n""\n\n \nb\n')).texts == ("a", "", "b")


def test_a_label_typed_in_two_ways_is_one_label(tmp_path):
    path = saved(tmp_path / "a.csv", TABLE.replace("Pilots,air", "Pilots,Air."))
    with pytest.warns(InputWarning, match="'Air.' as 'air'"):
        assert read_corpus(path).labels == LABELS


def test_columns_can_be_chosen(tmp_path):
    path = saved(tmp_path / "a.csv", "ID,body,topic\nx,Wings,air\n")
    documents = read_corpus(path, text_column="Body", label_column="topic")
    assert (documents.ids, documents.texts, documents.labels) == (("x",), ("Wings",), ("air",))


def test_a_document_a_line_is_named_by_its_line_number(tmp_path):
    documents = read_corpus(saved(tmp_path / "a.txt", "Wings\u2028too\r\n\r\nTyres\r\n"))
    assert (documents.ids, documents.texts) == (("1", "3"), ("Wings\u2028too", "Tyres"))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Title\nbody;topic\nWings;air", "found 'body', 'topic'.*--text-column"),
        ("a.csv", "text,label\nWings, naïve,air", "line 2 has 3 cells under 2 columns"),
        ("a.csv", 'text,label\nWings,air\n"Tyres,road\nx,y', "line 3 has a double quote"),
        ("a.tsv", "id\ttext\n1\tWings\nand more", "line 3 has 1 cell under 2 columns"),
        ("a.csv", "text,Text\na,b", "more than one column 'text'"),
        ("a.csv", "text\n", "holds no documents"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2 is not valid JSON: [^:]*: column 10"),
        ("a.jsonl", '{"body": "a"}', "a.jsonl has no column 'text'; found 'body'"),
        ("a.jsonl", '{"text": "a"}\n{"text": ["a"]}', "must be a string"),
        ("a.jsonl", '"a"', "line 1 is not an object"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.xlsx", b"PK\3\4\0\0", "binary file"),
        ("a.csv.gz", b"\x1f\x8b\x08\0", "unpack it"),
        ("a.csv", "id,text\n1,Wings\nText,id\nTyres,2", "line 3 is a header with the columns in"),
        ("a.zip", "Wings", "not an archive"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_corpus(saved(tmp_path / name, content))


@pytest.mark.parametrize("form", ["zip", "tar", "csv", "jsonl"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(form, tmp_path):
    path = {
        "zip": lambda: as_zip(tmp_path, FILES),
        "tar": lambda: as_tar(tmp_path, FILES),
        "csv": lambda: saved(tmp_path / "a.csv", TABLE),
        "jsonl": lambda: saved(tmp_path / "a.jsonl", '{"id": 1, "text": "a"}\n{"text": "b"}'),
    }[form]()
    random, clean, refused = Random(form), path.read_bytes(), 0
    for _ in range(150):
        data = bytearray(clean)
        data[random.randrange(len(data))] = random.choice(b'\0\xff\x08",\n[{a')
        path.write_bytes(data[: random.choice([None, None, random.randrange(len(data))])])
        try:
            with warnings.catch_warnings(action="ignore"):
                read_corpus(path)
        except InputError:
            refused += 1
    assert 0 < refused < 150


def test_every_list_of_extra_stop_words_counts(tmp_path):
    add_reading_options(parser := ArgumentParser())
    lists = [f"--extra-stop-words={saved(tmp_path / word, word)}" for word in ("wings", "tyres")]
    assert {"wings", "tyres", "the"} <= set(stop_words_from(parser.parse_args(lists)))
