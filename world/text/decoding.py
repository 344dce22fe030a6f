"""Turns a text file into text, however its author's editor saved it."""

import codecs
import re

_BOM = "\ufeff"
# The files we read open with an ASCII character, so without a BOM its zero bytes give them away.
_WIDE_OPENINGS = (
    (re.compile(rb"\xff\xfe\0\0|[^\0]\0\0\0"), "utf-32-le"),
    (re.compile(rb"\0\0\xfe\xff|\0\0\0[^\0]"), "utf-32-be"),
    (re.compile(rb"\xff\xfe|[^\0]\0"), "utf-16-le"),
    (re.compile(rb"\xfe\xff|\0[^\0]"), "utf-16-be"),
)
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)
}
_LINE_END = re.compile(r"\r\r\n|\r\n?")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. What is none of them becomes U+FFFD."""
    for opening, encoding in _WIDE_OPENINGS:
        if opening.match(data):
            return unify(data.decode(encoding, "replace"))
    try:
        return unify(data.decode())
    except UnicodeDecodeError:
        return unify(_decode_legacy(data))


def unify(text: str) -> str:
    """The text without a BOM, and with one kind of line end."""
    return _LINE_END.sub("\n", text.lstrip(_BOM))


def _decode_legacy(data: bytes) -> str:
    """Windows-1252, unless this is mostly UTF-8 with a little Windows-1252 pasted in."""
    text = data.decode(errors="surrogateescape")
    beyond_ascii = [ord(character) for character in text if not character.isascii()]
    strays = sum(code in _STRAY_BYTES for code in beyond_ascii)
    if data.startswith(codecs.BOM_UTF8) or 2 * strays < len(beyond_ascii):
        return text.translate(_STRAY_BYTES)
    return data.decode("cp1252", "replace")
