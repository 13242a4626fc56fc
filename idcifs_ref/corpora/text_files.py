"""From a file to text: the size limit, the encoding, and lists of words."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from io import BytesIO, TextIOWrapper
from pathlib import Path

from idcifs_ref.errors import InputError
from idcifs_ref.output.files import AnyPath

MAX_BYTES = 2**30
MARKS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16", BOM_UTF16_BE: "utf-16"}
PACKED = (".gz", ".bz2", ".xz", ".zst", ".7z", ".rar")
BINARY_SIGNATURES = (b"%PDF", b"{\\rtf")  # formats that can begin with pages of plain ASCII


def require_within_limit(name: object, size: int) -> None:
    """Refuse input that is too big, before it is read."""
    if size > MAX_BYTES:
        raise InputError(f"{name} holds more than the limit of 1 GiB")


def decode(
    data: bytes, name: object, encoding: str, errors: str = "strict", check_mark: bool = True
) -> str:
    """The text, without a byte-order mark, and with every kind of line ending as a newline."""
    try:
        for mark, marked in MARKS.items() if check_mark else ():
            if data.startswith(mark) and not lookup(encoding).name.startswith(marked):
                raise InputError(
                    f"{name} is not {encoding} text: its byte-order mark says {marked}. "
                    f"Give --encoding {marked}, or save every file in one encoding"
                )
        return TextIOWrapper(BytesIO(data), encoding, errors).read().removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not a known text encoding") from None
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text: name its encoding with --encoding "
            "(often cp1252, latin-1 or utf-16)"
        ) from None


def is_binary(data: bytes, encoding: str) -> bool:
    """Whether a file is a PDF, an image or the like, whose bytes must not be read as words."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return False  # text, though full of zero bytes
    head = data[:8192]
    if encoding.lower().replace("_", "-").startswith(("utf-16", "utf16")):
        return head.startswith(BINARY_SIGNATURES) or b"\0\0\0" in head
    return head.startswith(BINARY_SIGNATURES) or b"\0" in head


def read_bytes(path: AnyPath) -> bytes:
    """One file, whole. A pipe has no size until it has been read."""
    require_within_limit(path, Path(path).stat().st_size)
    data = BytesIO()
    with open(path, "rb") as file:
        while data.write(file.read(2**20)):
            require_within_limit(path, data.tell())
    return data.getvalue()


def read_text(path: AnyPath, encoding: str = "utf-8") -> str:
    """One text file, whole."""
    return decode(read_unless_binary(path, encoding), path, encoding)


def read_unless_binary(path: AnyPath, encoding: str) -> bytes:
    """The bytes of a file that should be text."""
    data = read_bytes(path)
    if is_binary(data, encoding):
        advice = "unpack it" if str(path).endswith(PACKED) else "save it as text or CSV"
        raise InputError(f"{path} is a binary file, not {encoding} text: {advice}")
    return data


def read_word_list(path: AnyPath, encoding: str = "utf-8") -> list[str]:
    """The entries of a stop list or a list of accepted words. A line after `#` is a comment."""
    lines = read_text(path, encoding).splitlines()
    return [entry for line in lines for entry in line.partition("#")[0].replace(",", " ").split()]
