"""Draws the game's blocks as HTML. Every piece of text is escaped here, and nowhere unescaped."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from django.utils.html import conditional_escape, escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from world.text.drawings import is_drawing
from world.text.emphasis import emphasised
from world.text.message import Block, Heading, Paragraph, Post, Span, Table, Verbatim

# Gives the page that a command such as `help pose` would show, if the site has it.
Linker = Callable[[str], str | None]

_TAGS = {"name": "b", "strong": "strong", "emphasis": "em", "command": "code"}
_SPOKEN_KINDS = ("speech", "emit", "pemit", "whisper", "cue")
_QUOTED = re.compile(r'["“][^"“”]*["”]')
_ADDRESS = re.compile(r"""https?://[^\s<>"“”]*[^\s<>"“”'’.,;:!?)\]]""")


def _joined(pieces: Iterable[str]) -> SafeString:
    return SafeString("".join(map(conditional_escape, pieces)))


def _nowhere(command: str) -> None:
    return None


def _with_links(text: str) -> Iterator[str]:
    done = 0
    for found in _ADDRESS.finditer(text):
        yield text[done : found.start()]
        yield format_html('<a href="{0}" rel="nofollow ugc noreferrer">{0}</a>', found[0])
        done = found.end()
    yield text[done:]


def _span(span: Span, linker: Linker = _nowhere) -> SafeString:
    if span.style == "prose":
        return _joined(_with_links(span.text))
    if span.style == "command" and (page := linker(span.text)):
        return format_html('<a href="{}"><code>{}</code></a>', page, span.text)
    if span.style in _TAGS:
        return format_html("<{0}>{1}</{0}>", _TAGS[span.style], span.text)
    if span.style == "plain":
        return escape(span.text)
    return format_html('<span class="{}">{}</span>', span.style, span.text)


def spans(some: Iterable[Span], linker: Linker = _nowhere) -> SafeString:
    return _joined(_span(span, linker) for span in some)


def lines(some: Iterable[Span]) -> list[list[Span]]:
    found: list[list[Span]] = [[]]
    for span in some:
        first, *others = span.text.split("\n")
        found[-1].append(Span(first, span.style))
        found += ([Span(other, span.style)] for other in others)
    return found


def _between(line: Sequence[Span], start: int, end: int) -> Iterator[Span]:
    for span in line:
        if text := span.text[max(0, start) : max(0, end)]:
            yield Span(text, span.style)
        start, end = start - len(span.text), end - len(span.text)


def _with_speech_picked_out(line: Sequence[Span]) -> Iterator[SafeString]:
    text = _text(line)
    cuts = [0, *(edge for found in _QUOTED.finditer(text) for edge in found.span()), len(text)]
    for number, (start, end) in enumerate(pairwise(cuts)):
        piece = spans(_between(line, start, end))
        yield format_html('<span class="said">{}</span>', piece) if number % 2 else piece


def _text(line: Sequence[Span]) -> str:
    return "".join(span.text for span in line)


def _run(run: list[list[Span]], *, is_spoken: bool) -> SafeString:
    """Lines with no blank one between them."""
    if is_drawing("\n".join(map(_text, run))):
        rows = format_html_join("\n", "{}", ((spans(line),) for line in run))
        return format_html('<p class="drawing" dir="ltr" tabindex="0">{}</p>', rows)
    drawn = (_joined(_with_speech_picked_out(line)) if is_spoken else spans(line) for line in run)
    return format_html_join("", '<p dir="auto">{}</p>', zip(drawn))


def _paragraphs(some: Iterable[Span], *, is_spoken: bool) -> SafeString:
    runs = groupby(lines(some), lambda line: bool(_text(line).strip()))
    return _joined(_run(list(run), is_spoken=is_spoken) for has_text, run in runs if has_text)


def writing(text: str, with_emphasis: bool = False) -> SafeString:
    """A player's description, note or Charter."""
    prose = [Span(text, "prose")]
    return _paragraphs(emphasised(prose) if with_emphasis else prose, is_spoken=False)


def post(one: Post) -> SafeString:
    is_spoken = one.kind in _SPOKEN_KINDS
    voice = "ooc" if not one.is_ic else one.kind if is_spoken else "result"
    portrait = '<img class="portrait" src="{}" alt="" loading="lazy">'
    return format_html(
        '<div class="post {}" id="post-{}">{}{}</div>\n',
        voice,
        one.id,
        format_html(portrait, one.portrait) if one.portrait else "",
        _paragraphs(one.spans, is_spoken=is_spoken and one.is_ic),
    )


def _table(table: Table) -> SafeString:
    header = format_html_join("", '<th scope="col">{}</th>', ((cell,) for cell in table.header))
    rows = (
        (first.removesuffix(":"), format_html_join("", "<td>{}</td>", ((cell,) for cell in rest)))
        for first, *rest in table.rows
    )
    return format_html(
        '<div class="scrolls" tabindex="0"><table>{}<tbody>{}</tbody></table></div>',
        format_html("<thead><tr>{}</tr></thead>", header) if table.header else "",
        format_html_join("", '<tr><th scope="row">{}</th>{}</tr>', rows),
    )


def _block(block: Block, linker: Linker) -> SafeString:
    match block:
        case Post():
            return post(block)
        case Heading():
            return format_html("<h2>{}</h2>", block.text)
        case Table():
            return _table(block)
        case Verbatim():
            return format_html('<pre tabindex="0">{}</pre>', block.text)
    tag = "li" if _is_listed(block) else "p"
    text = spans(block.spans, linker)
    return format_html("<{0}>{1}</{0}>", tag, text) if text else mark_safe("")


def _is_listed(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(block.bullet)


def blocks(some: Iterable[Block], linker: Linker = _nowhere) -> SafeString:
    pieces = []
    for is_listed, run in groupby(some, _is_listed):
        drawn = _joined(_block(block, linker) for block in run)
        pieces.append(format_html("<ul>{}</ul>", drawn) if is_listed else drawn)
    return _joined(pieces)
