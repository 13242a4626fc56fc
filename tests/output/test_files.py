import csv

import pytest

from idcifs_ref import InputError
from idcifs_ref.output.files import csv_text, replacing, require_writable, write_text
from idcifs_ref.output.page import page, text


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half of the new")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_spreadsheet_runs_none_of_a_users_text():
    (row,) = csv.reader([csv_text([["=1+1", " @SUM(A1)", "-x", "a=b", "\x1b[2J", -1.5]])])
    assert row == ["'=1+1", "' @SUM(A1)", "'-x", "a=b", "\\x1b[2J", "-1.5"]


def test_a_page_runs_none_of_a_users_text():
    assert "<script" not in page("<script>", text('"><script>'))


def test_a_draft_that_a_kill_left_is_cleared_but_not_one_in_use(tmp_path):
    path, other = tmp_path / "out[1].csv", tmp_path / ".other.csv.0123abcd.part"
    for draft in (tmp_path / ".out[1].csv.0123abcd.part", other):
        draft.write_bytes(b"half")
    with replacing(path) as file:
        write_text(path, "sooner")
        file.write(b"later")
    assert set(tmp_path.iterdir()) == {path, other} and path.read_bytes() == b"later"


def test_a_read_only_folder_is_refused_before_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # No mode would stop root, or Windows.
    with pytest.raises(InputError, match="its folder is read-only"):
        require_writable(tmp_path / "out.csv")


def test_a_read_only_file_is_never_replaced(tmp_path):
    (path := tmp_path / "kept.csv").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        write_text(path, "new")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(("name", "advice"), [("-", "/dev/stdout"), ("a.XLSX", "can be .csv")])
def test_a_name_that_promises_something_else_is_refused(name, advice):
    with pytest.raises(InputError, match=advice):
        require_writable(name)
