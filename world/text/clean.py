"""Makes typed text safe to store and show, while changing as little of it as possible."""

import re
import unicodedata

from world.text.message import Refusal

POST_LIMIT = 16_000

_LINE_BREAK = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_COMMAND = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colour and cursor movement
    r"|(?:\x1b[\]PX^_]|[\x90\x98\x9d-\x9f])[^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)"  # titles, links
    r"|\x1b[()#][0-~]|\x1b[c78=>]"
)
# Drawn as nothing, though Unicode files them as letters, marks or symbols.
_BLANKS = str.maketrans(
    dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " ") | dict.fromkeys("\u034f\u17b4\u17b5")
)
_BLANK = re.compile(f"[{''.join(map(chr, _BLANKS))}]")
_JOINABLE = r"[^\x00-\u05ff\u200b-\u200f\s]"
# The invisible characters that writing needs: joiners within Persian words and emoji,
# the tags that spell a regional flag, and Arabic number signs.
_NEEDED_OR_ANY = re.compile(
    rf"(?P<needed>(?<={_JOINABLE})[\u200c\u200d](?={_JOINABLE})"
    r"|\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f|[\u0600-\u0605\u06dd])"
    r"|[^\n\t -~]"
)
_CODES = re.compile(r"(?P<escaped>%)?(?P<codes>(?:%[rtb])+)", re.IGNORECASE)
_VARIABLE_TAIL = re.compile(r"\w+%(?![rtbRTB])")
_LINK_HEAD = re.compile(r"(?:://|\bwww\.)\S*$")
_LONGEST_LINK = 500
_MEANINGS = {"r": "\n", "t": "\t", "b": " "}
_CURLY = str.maketrans("‘’‚‛ʼ“”„‟", "'''''\"\"\"\"")


def clean(typed: str) -> str:
    """Apply backspaces, then drop terminal commands and invisible characters."""
    if typed.replace("\n", "").isprintable() and (typed.isascii() or not _BLANK.search(typed)):
        return typed
    text = _apply_backspaces(_LINE_BREAK.sub("\n", typed))
    text = _TERMINAL_COMMAND.sub("", text).translate(_BLANKS)
    kept = _NEEDED_OR_ANY.sub(_visible, text)
    # A joiner may have been kept for a neighbour that has just gone.
    return kept if kept == text else _NEEDED_OR_ANY.sub(_visible, kept)


def _apply_backspaces(text: str) -> str:
    if "\b" not in text and "\x7f" not in text:
        return text
    kept: list[str] = []
    for character in text:
        if character not in "\b\x7f":
            kept.append(character)
        elif kept and kept[-1] != "\n":
            kept.pop()
    return "".join(kept)


def _visible(match: re.Match[str]) -> str:
    if match["needed"]:
        return match[0]
    category = unicodedata.category(match[0])
    if category == "Cs":
        return "\ufffd"
    return "" if category in ("Cc", "Cf") else match[0]


def straighten(text: str) -> str:
    """The text with straight quotes, for matching. Its length does not change."""
    return text.translate(_CURLY)


def expand_codes(text: str) -> str:
    """Turn %r, %t and %b into a new line, an indent and a space, where they are meant so."""
    return _CODES.sub(_expand, text) if "%" in text else text


def _expand(match: re.Match[str]) -> str:
    codes, text, start = match["codes"], match.string, match.start()
    before, after = text[max(0, start - _LONGEST_LINK) : start], text[match.end() :][:40]
    continues_word = after[:1].islower() or (codes[-1].isupper() and after[:2].isupper())
    if _LINK_HEAD.search(before) and (continues_word or codes[1] not in "rR"):
        return match[0]
    if match["escaped"]:
        return codes
    is_percent_sign = continues_word and (before[-1:].isdigit() or before[-1:] == " ")
    if len(codes) == 2 and (is_percent_sign or _VARIABLE_TAIL.match(after)):
        return codes
    return "".join(_MEANINGS[letter] for letter in codes[1::2].lower())


def check_length(count: int, limit: int = POST_LIMIT) -> None:
    if count > limit:
        raise Refusal(
            "That is {} characters, and the limit is {}. Nothing was sent or saved.",
            f"{count:,}",
            f"{limit:,}",
        )


def prose(text: str) -> str:
    """Cleaned text as a post or description, with its paragraphs."""
    text = text.strip()
    check_length(len(text))
    return expand_codes(text).strip()


def one_line(text: str, limit: int) -> str:
    """Cleaned text as a title or a reason."""
    text = " ".join(text.split())
    check_length(len(text), limit)
    return text
