"""Every name that a released manual showed can still be imported from the same place."""

from pathlib import Path
from pkgutil import resolve_name


def exists(name):
    try:
        return resolve_name(name) is not None
    except (ImportError, AttributeError):
        return False


def test_every_released_name_is_still_there():
    names = Path(__file__).with_name("released_names.txt").read_text("utf-8").split()
    assert [name for name in names if not exists(name)] == []
