"""Bytes as people save them, to text."""

import codecs
import re
import zlib

from aforesaid.errors import InputError

MAX_UNPACKED = 1 << 30

_MARKS = (  # UTF-32 first: its little-endian mark begins with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    b"{\\rtf": "a Rich Text (RTF) file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"PAR1\x15": "a Parquet file",
}
_ZIPPED = {b"word/": "a Word file", b"xl/": "an Excel file", b"opendocument": "an OpenDocument file"}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MULTIBYTE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def decode(data: bytes, path: str) -> str:
    """The text, without its byte-order mark. Line ends stay as they are."""
    if data.startswith(b"\x1f\x8b"):
        data = _unpack(data, path)
    if kind := _kind_of_binary(data):
        raise InputError(f"{path}: this is {kind}, not text; save or export it as plain text")
    encoding = encoding_of(data, path)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = len(split_lines(data[: error.start].decode(encoding, "replace") + "?"))
        name = encoding.removesuffix("-sig").upper()
        raise InputError(f"{path}, line {line}: the text is not valid {name}; save it as UTF-8") from None


def encoding_of(data: bytes, path: str) -> str:
    """`data` may be just the start of a file."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), None) or _guess(data, path)


def split_lines(text: str) -> list[str]:
    """Lines that end in LF, CRLF or CR. Unlike `str.splitlines`, this splits at nothing else."""
    # Windows adds a second CR to a CRLF that is written as text, and joined files keep their marks.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = text.replace("\n\ufeff", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def _unpack(data: bytes, path: str) -> bytes:
    import gzip
    import io

    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: this gzip file is damaged ({error})") from None
    if len(unpacked) > MAX_UNPACKED:
        raise InputError(f"{path}: this gzip file holds more than 1 GB; unpack it and split it")
    return unpacked


def _kind_of_binary(data: bytes) -> str | None:
    if data.startswith(b"PK\x03\x04"):
        return next((kind for name, kind in _ZIPPED.items() if name in data), "a ZIP archive")
    return next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), None)


def _guess(data: bytes, path: str) -> str:
    sample = data[:8192]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    # English in UTF-16 has a zero as every other byte.
    if len(data) % 2 == 0 and max(even, odd) > max(len(sample) / 3, 10 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(_CONTROL.findall(sample)) > max(2, len(sample) / 20):
        raise InputError(f"{path}: this is a binary file, not text")
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        if b"\0" in sample:
            raise InputError(f"{path}: this is a binary file, not text") from None
        # Damaged UTF-8 would turn into nonsense as Windows-1252, so it is left to fail.
        invalid = data.decode("utf-8", "replace").count("\ufffd")
        if len(_MULTIBYTE.findall(data)) < invalid:
            return "windows-1252"
    return "utf-8"
