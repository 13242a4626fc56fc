"""What survey tools, databases, browsers and mail programs export is read rightly, or refused."""

import csv
import io
import json
import re
import tarfile
import warnings
import zipfile
from email.message import EmailMessage
from random import Random

import pytest

from idcifs_ref import Documents, InputError, InputWarning, cluster, read_corpus

TEXTS = ("comet orbit", "comet tail", "bread flour", "bread oven")
NUMBERS = ("1", "2", "3", "4")
pytestmark = pytest.mark.filterwarnings("error::idcifs_ref.InputWarning")


def table(header, row, texts=TEXTS):
    return "\n".join([header, *(row.format(n=n, text=x) for n, x in enumerate(texts, 1))]) + "\n"


@pytest.fixture
def read(tmp_path):
    """Read one file, or a folder of them."""

    def files(name, content, **options):
        for inner, data in content.items() if isinstance(content, dict) else [("", content)]:
            path = tmp_path / name / inner
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_corpus(tmp_path / name, **options)

    return files


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'id\ttext\n1\t"comet\n2\ttail\n3\ta tin of 9"\n4\toven\n'),
        ("a.tsv", 'who\ttext\nAda\t"comet\nBo\ttail\nCy\ta tin of 9"\n'),
        ("a.csv", 'id,text\nR1,"comet\nR2,tail, long\nR3,a tin of 9"\nR4,oven\n'),
        ("a.csv", 'who;text;day\nAda;"comet;Mon\nBo;tail;Tue\nCy;a tin of 9";Wed\n'),
        ("a.csv", 'text,label\n"comet,sky\ntail,sky\na tin of 9",food\norbit,sky\n'),
    ],
)
def test_stray_quotes_never_swallow_rows(read, name, content):
    with pytest.raises(InputError, match="line 2 has a double quote that is closed only on line 4"):
        read(name, content)


@pytest.mark.parametrize(
    "texts",
    [("We paid\n2,000 dollars",), ("Buy\n2, maybe 3",), ("Good\nhot,fresh", "Two\nlines")],
)
def test_a_cell_of_several_lines_is_not_taken_for_swallowed_rows(read, texts):
    assert read("a.csv", table("id,text", '{n},"{text}"', texts)).texts == texts


def test_a_tsv_that_quotes_nothing_is_read_as_it_is(read):
    texts = ('"Comet" is a film', '"unclosed', "a tin of 9", 'a "loaf"')
    assert read("a.tsv", table("id\ttext", "{n}\t{text}", texts)).texts == texts


@pytest.mark.parametrize("delimiter", ",;\t")
def test_what_the_csv_module_writes_comes_back_whole(read, delimiter):
    random, pieces = Random(delimiter), ["comet", "oven", " ", ", ", "; ", '"', "\n", ".\n\n"]
    for _ in range(40):
        texts = tuple("A" + "".join(random.choices(pieces, k=6)) for _ in range(5))
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
        assert read("a.csv", out.getvalue()).texts == texts


@pytest.mark.parametrize("column", ["Why? (be brief)", "why?\n(be  brief) "])
def test_a_name_in_the_header_may_have_line_breaks(read, column):
    content = table('When,"Why?\n(be brief)","Stars\n1, 2 or 3",Team', "2020,{text},3,")
    documents = read("a.csv", content, text_column=column)
    assert (documents.ids, documents.texts) == (NUMBERS, TEXTS)


QUALTRICS = "StartDate,ResponseId,Q1\nStart Date,Response ID,Why?"
IMPORT_IDS = "\n" + ",".join(['"{""ImportId"":""x"",""timeZone"":""UTC""}"'] * 3)


@pytest.mark.parametrize(
    ("header", "column"),
    [
        (QUALTRICS + IMPORT_IDS, "Q1"),
        (QUALTRICS + IMPORT_IDS, "Why?"),
        (QUALTRICS, "Q1"),
        ("V8,V1,Q1\nStartDate,ResponseID,Why?", "Q1"),
        ("Start Date,Respondent ID,Why?\n,,Open-Ended Response", "Why?"),
    ],
)
def test_a_surveys_further_headings_are_not_documents(read, header, column):
    documents = read("a.csv", table(header, "2020-01-0{n},R_{n},{text}"), text_column=column)
    assert (documents.ids, documents.texts) == (NUMBERS, TEXTS)


@pytest.mark.parametrize("header", ['"When","Who","Q1"', QUALTRICS + IMPORT_IDS])
def test_exports_that_were_joined_give_only_their_rows(read, header):
    halves = (table(f"\ufeff{header}", "2020,R_{n},{text}", x) for x in (TEXTS[:2], TEXTS[2:]))
    assert read("a.csv", "".join(halves), text_column="Q1").texts == TEXTS


def test_a_column_may_be_named_by_surveymonkeys_second_heading(read):
    content = table(
        "Respondent ID,Why?,Where?,\n,Open-Ended Response,Home,Other", "{n},,Home,{text}"
    )
    assert read("a.csv", content, text_column="Other").texts == TEXTS


@pytest.mark.parametrize(
    ("header", "first"),
    [(QUALTRICS + IMPORT_IDS, 4), ("Our survey\nA,B,Q1", 3), ("sep=,\nOur survey\nA,B,Q1", 3)],
)
def test_rows_below_further_headings_are_given_their_numbers(read, header, first):
    documents = read("a.csv", table(header, "2020,R_{n},{text}"), text_column="Q1")
    sheet = documents.sheet([1] * len(documents))
    assert sheet[:3] == [("id", "confidence", "row"), ("1", 1, first), ("2", 1, first + 1)]


def test_an_object_may_lack_a_key_that_others_have(read):
    items = [{"title": "Comet"}, {"title": "Bread", "abstract": "oven"}, {"abstract": float("nan")}]
    documents = read("a.json", json.dumps(items), text_column=["title", "abstract"])
    assert documents.texts == ("Comet", "Bread\noven", "")
    with pytest.raises(InputError, match="no column 'key'; found 'title', 'abstract'"):
        read("a.json", json.dumps(items), text_column="title", id_column="key")


def test_a_cell_that_says_text_is_not_the_header(read):
    with pytest.raises(InputError, match="found 'id', 'type', 'body'"):
        read("a.csv", table("id,type,body", "{n},text,{text}"))


def test_web_of_science_has_keywords_under_id_and_quotes_nothing(read):
    content = table("\ufeffPT\tTI\tID\tAB\tUT", "J\tTitle {n}\tKEY{n}; WORD\t{text}\tWOS:{n}\t")
    content = content.replace("Title 1", '"Title').replace("Title 3", 'Title"')
    documents = read("savedrecs.txt", content, text_column="AB")
    assert (documents.ids, documents.texts) == (NUMBERS, TEXTS)
    assert read("savedrecs.txt", content, text_column="AB", id_column="UT").ids[3] == "WOS:4"
    assert len(read("folder", {"1.txt": content, "2.txt": content}, text_column="AB")) == 8
    with pytest.raises(InputError, match="found 'PT', 'TI', 'ID', 'AB', 'UT'"):
        read("savedrecs.txt", content)


def test_an_id_column_that_repeats_is_not_used_unless_it_was_named(read):
    content = table("ID,text", "same,{text}")
    with pytest.warns(InputWarning, match="numbered instead.*--id-column"):
        assert read("a.csv", content).ids == NUMBERS
    with pytest.raises(InputError, match="more than one document has the id same"):
        read("a.csv", content, id_column="id")
    with pytest.raises(InputError, match="line 2 has nothing under 'key'"):
        read("a.csv", table("key,text", ",{text}"), id_column="key")


@pytest.mark.parametrize(
    "content",
    [
        table("id,text,label", "{n},{text},x"),
        table("id, text", "{n}, {text}"),
        table('"Text";"Label"', '"{text}";x'),
        table("text", "{text}"),
        table("Our notes\n\nid;text", "{n};{text}"),
        table("", '{{"text": "{text}"}}'),
    ],
)
def test_a_table_named_txt_is_known_by_its_header(read, content):
    assert read("a.txt", content).texts == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        table("id,body,topic", "{n},{text},x"),
        table("id, body, label", "{n}, {text}, x"),
        table("", "spam\t{text}"),
    ],
)
def test_other_columns_in_a_txt_file_never_become_text(read, content):
    with pytest.raises(InputError, match="has no column 'text'; found"):
        read("a.txt", content)


@pytest.mark.parametrize("line", ["Voice, text, and video", "\tindented", "1,000 comets"])
def test_prose_is_not_taken_for_a_table(read, line):
    assert read("a.txt", table(line, "{text}")).texts == (line, *TEXTS)


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.ris", "TY  - JOUR\nAB  - comet\nER  - \n", "export a CSV"),
        ("a.BIB", "% A remark\n\n@PhdThesis{a,\n title={Comets}\n}\n", "export a CSV"),
        ("a.nbib", "\nPMID- 1\nAB  - comet\n", "export a CSV"),
        ("a.ciw", "FN A database\nVR 1.0\nPT J\n", "export a CSV"),
        ("a.txt", "1. Sky. 2020;1:2.\n\nComets.\n\nPMID: 1\n\n\n2. Food. 2021.\n", "export a CSV"),
        ("a.txt", "1: Ada B. Comets. Sky. 2020. PMID:\n1.\n\n2: Bo C. Bread.\n", "export a CSV"),
        ("a.txt", "Scopus\nEXPORT DATE: 04 May 2020\n\nAda B.\nComets\n", "export a CSV"),
        ("a.xml", '<?xml version="1.0"?>\n<a>comet</a>\n', "export a CSV"),
        ("a.mbox", "From a@example.org Mon Jan  1 10:00:00 2024\nTo: b\n\nsky\n" * 2, ".eml"),
    ],
)
def test_records_of_many_lines_are_never_a_document_a_line(read, name, content, advice, renamed):
    name = "a.txt" if renamed else name
    for source in ((name, content), ("folder", {name: content})):
        with pytest.raises(InputError, match=advice):
            read(*source)


def test_a_folder_of_tables_gives_their_rows(read):
    files = {"sky/a.csv": table("text", "{text}", TEXTS[:2]), "README.md": "About"}
    files |= {f"food/{n}.json": json.dumps({"text": TEXTS[n]}, indent=1) for n in (2, 3)}
    documents = read("folder", files)
    assert documents.ids == ("food/2.json/1", "food/3.json/1", "sky/a.csv/1", "sky/a.csv/2")
    assert documents.texts == TEXTS[2:] + TEXTS[:2]
    assert documents.labels == ("food", "food", "sky", "sky")


def test_a_zip_of_one_table_is_that_table(read):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("export/a.csv", table("key,body", "k{n},{text}"))
    documents = read("a.zip", packed.getvalue(), text_column="body", id_column="key")
    assert (documents.ids, documents.texts) == (("k1", "k2", "k3", "k4"), TEXTS)


def test_a_table_among_texts_is_named_and_is_read_only_if_a_column_is(read):
    files = {"a.txt": "comet", "index.csv": table("body", "{text}")}
    with pytest.warns(InputWarning, match="not one document .*: index.csv"):
        assert read("folder", files).ids == ("a.txt",)
    with pytest.warns(InputWarning, match="not a table .*: a.txt"):
        assert read("folder", files, text_column="body").texts == TEXTS
    files["index.csv"] = table("text", "{text}")
    with pytest.warns(InputWarning, match="not a table .*: a.txt"):
        assert read("folder", files, text_column="text").texts == TEXTS
    with pytest.raises(InputError, match="no columns to choose from"):
        read("other", {"a.txt": "comet"}, text_column="body")


@pytest.mark.parametrize("indent", [None, 1])
def test_a_wrapped_list_is_refused_with_its_keys(read, indent):
    content = json.dumps({"count": 1, "items": [{"text": "comet"}]}, indent=indent)
    with pytest.raises(InputError, match="one object, with the keys 'count', 'items'"):
        read("a.json", content)


def test_a_missing_column_is_refused_with_every_column(read):
    names = [f"Field {n}" for n in range(90)]
    with pytest.raises(InputError, match=re.escape(", ".join(map(repr, names)))):
        read("a.csv", "\ufeff" + table(",".join(f'"{name}"' for name in names), "{text}"))


PAGE = """<!DOCTYPE html><html><head><title>Sky</title><style>p {color: red}</style>
<script>if (a < b) track("<p>")</script></head><body class="wide"><!-- remark -->
<div style="display: none"><div>preview</div>text</div>
<ul><li><b>C</b>omet<li>caf&eacute;</ul>orbit<br>tail</body></html>"""
SEEN = "Sky Comet café orbit tail"


def mail(body, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "someone@example.org", "Café"
    message.set_content(body, **options)
    message.add_attachment(b"attached", maintype="application", subtype="pdf", filename="a.pdf")
    message.add_attachment("attached", filename="a.txt")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.html", PAGE, SEEN),
        ("a.HTM", "<p>comet</p>", "comet"),
        ("a.txt", PAGE, SEEN),
        ("a.eml", mail("naïve comet", cte="base64"), "Café\n\nnaïve comet"),
        ("a.eml", mail("naïve", cte="8bit", charset="latin-1"), "Café\n\nnaïve"),
        ("a.eml", mail(PAGE, subtype="html", cte="quoted-printable"), f"Café\n\n{SEEN}"),
        ("a.eml", "\ufeffSubject: Sky\r\nTo: a@example.org\r\n\r\nnaïve", "Sky\n\nnaïve"),
        ("a.eml", "Content-Type: text/plain; charset=unknown-8bit\n\nsky", "sky"),
        ("a", b"Return-Path: <a@example.org>\n" + mail("sky", cte="base64"), "Café\n\nsky"),
    ],
    ids=range(9),
)
def test_pages_and_mail_give_what_a_person_sees(read, name, content, text):
    assert read(name, content).texts == (text,)
    assert read("folder", {name: content, "b.txt": "a <b> c"}).texts == (text, "a <b> c")


def multipart(subtype, *parts):
    inside = "".join(f"--{subtype}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary={subtype}\n\n{inside}--{subtype}--"


HTML = "Content-Type: text/html\n\n<p>"
INLINE_FILE = "Content-Disposition: inline; filename=a.txt\n\nattached"


@pytest.mark.parametrize(
    "content",
    [
        multipart("mixed", "\nnaïve", "Content-Type: image/png\n\nPNG", "\ncomet", INLINE_FILE),
        multipart("mixed", "\nnaïve", "Content-Type: message/rfc822\n\nTo: b\n\ncomet"),
        multipart("alternative", "\n ", multipart("related", f"{HTML}naïve comet", f"{HTML}ad")),
        multipart("alternative", "\nnaïve comet", f"{HTML}naïve comet"),
        "Content-Type: multipart/mixed; boundary=absent\n\nnaïve comet",
        "Content-Type: text/plain; charset=US-ASCII\n\nnaïve comet",
    ],
    ids=["picture", "forwarded", "blank plain", "alternatives", "no boundary", "ascii"],
)
def test_all_of_a_messages_body_is_read_once(read, content):
    assert read("a.eml", content).texts[0].split() == ["naïve", "comet"]


def test_a_file_of_apple_mails_store_is_not_a_document_a_line(read):
    with pytest.raises(InputError, match="save its messages as .eml"):
        read("1.emlx", "17\nSubject: Sky\n\nsky<plist></plist>")


def test_what_a_browser_saves_beside_a_page_is_no_document(read):
    with pytest.warns(InputWarning, match="a_files/site.js"):
        assert read("folder", {"a.html": PAGE, "a_files/site.js": "var x"}).texts == (SEEN,)


@pytest.mark.parametrize(
    ("name", "clean"), [("a.html", PAGE.encode()), ("a.eml", mail(PAGE))], ids=["page", "mail"]
)
def test_a_damaged_page_or_message_is_read_or_refused(read, name, clean):
    random, outcomes = Random(name), set()
    for _ in range(60):
        data = bytearray(clean)
        for _ in range(4):
            data[random.randrange(len(data))] = random.choice(b'\xff<![";=\n')
        try:
            outcomes.add(len(read(name, bytes(data))))
        except InputError:
            outcomes.add("refused")
    assert 1 in outcomes and outcomes <= {1, "refused"}


@pytest.mark.parametrize("marked", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_that_contradicts_the_encoding_is_named(read, marked):
    files = {"1.txt": "café".encode("cp1252"), "2.txt": "café".encode(marked)}
    with pytest.raises(InputError, match="2.txt is not cp1252 text: its byte-order mark"):
        read("folder", files, encoding="cp1252")


@pytest.mark.parametrize(
    "texts",
    [
        ["комета и хвост NASA https://example.org/abcdefgh", "хлеб и печь iPhone"],
        ["我喜欢这个iPhone手机", "彗星的轨道NASA", "", "bread"],
    ],
)
def test_another_script_is_not_clustered_by_its_stray_latin_words(texts):
    with pytest.raises(InputError, match="not in English"):
        cluster(texts, 2)


def test_a_few_documents_in_another_script_are_named():
    with pytest.warns(InputWarning, match="1 document in another script.*: 6"):
        cluster([*TEXTS, "the χ² of a comet", "комета и хвост NASA"], 2)


@pytest.mark.parametrize("entry", ["B2B", "C++", "R&D"])
def test_accepting_what_is_not_a_word_accepts_no_part_of_it(entry):
    with pytest.raises(InputError, match="words are letters only"):
        cluster([*TEXTS, "plan b c r"], 2, accept=["comet", entry])


class Series(list):
    """As much of pandas as is used."""

    index = ("w", "x", "y", "z")


class DataFrame(list):
    columns = ("id", "text")


@pytest.mark.parametrize("given", [DataFrame(["id", "text"]), {"a": "comet", "b": "oven"}, "comet"])
def test_a_table_a_dict_or_a_string_is_not_a_list_of_documents(given):
    with pytest.raises(InputError, match="must be a list of strings"):
        cluster(given, 2)


def test_a_series_keeps_its_index():
    assert cluster(Series(TEXTS), 2).documents.ids == Series.index
    assert Documents(Series(TEXTS), ids=NUMBERS).ids == NUMBERS


def test_a_series_whose_index_repeats_is_numbered():
    joined = Series(TEXTS)
    joined.index = (0, 1, 0, 1)
    with pytest.warns(InputWarning, match="numbered instead"):
        assert Documents(joined).ids == NUMBERS


def test_what_is_in_memory_is_not_a_path():
    with pytest.raises(InputError, match="takes a path or a name, not a DataFrame"):
        read_corpus(DataFrame())


@pytest.mark.slow
def test_pandas_itself(tmp_path):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"text": [*TEXTS, ""]}, index=[10, 20, 30, 40, 50])
    with pytest.raises(InputError, match="DataFrame"):
        cluster(frame, 2)
    with pytest.raises(InputError, match="fillna"):
        cluster(frame["text"].reindex([10, 20, 99]), 2)
    frame.to_csv(tmp_path / "a.csv")
    assert read_corpus(tmp_path / "a.csv", text_column=frame.columns).texts == (*TEXTS, "")
    with warnings.catch_warnings(action="ignore"):
        result = cluster(frame["text"], 2, start_documents=[10, 30])
    joined = frame.join(pandas.read_csv(io.StringIO(result.to_csv()), index_col="id"))
    assert joined["cluster"].fillna(-1).tolist() == [0, 0, 1, 1, -1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "body,title\ntail,Comet\n,Bread\n"),
        ("a.jsonl", '{"body": "tail", "title": "Comet"}\n{"body": null, "title": "Bread"}'),
    ],
)
def test_text_columns_are_joined_in_the_order_given(read, name, content):
    assert read(name, content, text_column=["title", "body"]).texts == ("Comet\ntail", "Bread")
    with pytest.raises(InputError, match="no column 'abstract'"):
        read(name, content, text_column=["title", "abstract"])


def test_a_message_that_quotes_a_reference_is_still_a_document(read):
    quoting = "From: a reader\n\nTry this one:\n@Book{comet:90,\n  title = {Comets}}\n"
    assert read("posts", {"1": quoting, "2": "bread oven"}).texts == (quoting, "bread oven")


@pytest.mark.slow
@pytest.mark.parametrize(("archive", "n"), [("20news-18828", 18_828), ("bbc", 2_225)])
def test_no_plain_document_of_a_real_archive_is_taken_for_an_export(data_file, archive, n):
    path = data_file(f"{archive}.tar.gz")
    documents = read_corpus(path, encoding="latin-1")
    with tarfile.open(path) as packed:
        raw = {each.name: packed.extractfile(each).read() for each in packed if each.isfile()}
    assert len(documents) == n
    for name, text in zip(documents.ids, documents.texts, strict=True):
        assert text.split() == raw[f"{archive}/{name}"].decode("latin-1").split()
