import pytest

from idcifs_ref import InputError
from idcifs_ref.output.text import shell_quote, shell_split


@pytest.mark.parametrize(
    ("platform", "typed", "arguments"),
    [
        ("win32", r'"C:\My Python\python.exe" bin\a.py', [r"C:\My Python\python.exe", r"bin\a.py"]),
        ("linux", "'my python' bin/a.py", ["my python", "bin/a.py"]),
    ],
)
def test_a_command_is_split_and_quoted_as_the_system_does(monkeypatch, platform, typed, arguments):
    monkeypatch.setattr("sys.platform", platform)
    assert shell_split(typed) == arguments
    assert " ".join(map(shell_quote, arguments)) == typed


def test_an_unclosed_quote_in_a_command_is_refused():
    with pytest.raises(InputError, match="no closing quotation"):
        shell_split('python "a.py')
