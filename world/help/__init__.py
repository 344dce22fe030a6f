"""Reads and searches the features' help: a Markdown page for each command, and a few guides."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from inspect import cleandoc
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from world.core import features
from world.text.message import Block, Heading, Paragraph, Span, Style, table
from world.text.names import name_key
from world.text.wording import excerpt

FOLDER = Path(__file__).parent
GUIDES = (
    "start", "browser", "ic", "writing", "building", "running", "conduct", "rulings", "credits",
)  # fmt: skip
_UNLISTED = {"create": "create", "connect": "connect"} | dict.fromkeys(
    ("firststeps", "intro", "tutorial"), "start"
)
_STYLES: dict[str, Style] = {"code_inline": "command", "strong": "strong"}
_WORD = re.compile(r"\w+")
_PASSAGES = ("paragraph", "tr", "code_block", "fence")
LONGEST_SEARCH = 200
PAGES_KEPT = 1_000

# What a page says about places, which differ from game to game. See `signposts.for_help`.
type Blanks = Mapping[str, str]
_UNFILLED = {"town": "DREAM", "sparring": ""}
_BLANK = re.compile(r"\{(town|sparring)\}")
_MARKUP = re.compile(r"[`|\\*_<>\[\]]")


class Found(NamedTuple):
    topic: str
    excerpt: str


def guides() -> list[str]:
    return [guide for each in features.installed() for guide in each.guides]


def guide_named(typed: str) -> str | None:
    key = name_key(typed)
    return key if key in guides() else _UNLISTED.get(key)


@cache
def _files() -> dict[str, Path]:
    folders = (each.help for each in features.installed() if each.help)
    return {file.stem: file for folder in folders for file in folder.glob("*.md")}


def topics() -> tuple[str, ...]:
    return tuple(sorted(_files()))


def markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def source(topic: str, blanks: Blanks | None = None) -> str:
    """With each {blank} filled. A name is never read as Markdown."""
    values = {**_UNFILLED, **(blanks or {})}
    return _BLANK.sub(lambda blank: _MARKUP.sub("", values[blank[1]]), _read(topic))


@cache
def _read(topic: str) -> str:
    return _files()[topic].read_text("utf-8")


def page(topic: str, blanks: Blanks | None = None) -> tuple[Block, ...]:
    return _page(source(topic, blanks))


@lru_cache(PAGES_KEPT)
def _page(text: str) -> tuple[Block, ...]:
    return from_markdown(text)


def from_markdown(text: str) -> tuple[Block, ...]:
    tree = SyntaxTreeNode(markdown().parse(text))
    blocks: list[Block] = []
    for node in tree.children:
        if len(blocks) > 1 and node.type != "code_block":
            blocks.append(Paragraph())
        blocks += _blocks(node)
    return tuple(blocks)


def search(words: str, blanks: Blanks | None = None) -> list[Found]:
    """The pages in which each of these begins a word, in any case.

    A page that is named for one comes first, and then those that use them most.
    """
    terms = set(_WORD.findall(words[:LONGEST_SEARCH].lower()))
    patterns = [re.compile(rf"\b{term}", re.IGNORECASE) for term in sorted(terms)]
    ranked = []
    for topic in topics() if terms else ():
        passages = _passages(source(topic, blanks))
        whole = " ".join((topic, *passages))
        if all(pattern.search(whole) for pattern in patterns):
            best = max(passages, key=lambda text: sum(bool(one.search(text)) for one in patterns))
            first = min(
                (hit.span() for one in patterns if (hit := one.search(best))), default=(0, 0)
            )
            uses = sum(len(pattern.findall(whole)) for pattern in patterns)
            ranked.append((topic not in terms, -uses, Found(topic, excerpt(best, *first, 50))))
    return [found for *_, found in sorted(ranked)]


@lru_cache(PAGES_KEPT)
def _passages(text: str) -> tuple[str, ...]:
    tree = SyntaxTreeNode(markdown().parse(text))
    nodes = (node for node in tree.walk() if node.type in _PASSAGES)
    return tuple(" ".join(": ".join(map(_text, node.children or [node])).split()) for node in nodes)


def docstring_page(name: str, docstring: str) -> tuple[Block, ...]:
    """For a command that has no page. Evennia's commands keep their help in their docstrings."""
    lines = cleandoc(docstring).splitlines() or ["There is no more help on this command."]
    return (
        Heading(name),
        *(Paragraph((Span(line.strip()),), depth=len(line) - len(line.lstrip())) for line in lines),
    )


def verb_page(name: str, usage: str, summary: str, example: str) -> tuple[Block, ...]:
    """For a command that a rule system adds to a fight, and describes itself."""
    return (
        Heading(name),
        Paragraph((Span(usage if usage.startswith(name) else f"{name} {usage}"),)),
        Paragraph((Span(f"{summary} It works in a fight only. For example:"),)),
        Paragraph((Span(example),), depth=3),
    )


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "heading":
            yield Heading(_text(node))
        case "paragraph":
            yield Paragraph(tuple(_spans(node)))
        case "bullet_list":
            yield from (Paragraph(tuple(_spans(item)), bullet="- ") for item in node.children)
        case "ordered_list":
            for number, item in enumerate(node.children, 1):
                yield Paragraph(tuple(_spans(item)), bullet=f"{number}. ")
        case "code_block" | "fence":
            yield from (Paragraph((Span(line),), depth=3) for line in node.content.splitlines())
        case "table":
            _, body = node.children
            yield table([_text(cell) for cell in row.children] for row in body.children)
        case other:
            raise ValueError(f"The help cannot show a Markdown {other}.")


def _spans(node: SyntaxTreeNode, style: Style = "plain") -> Iterator[Span]:
    style = _STYLES.get(node.type, style)
    if node.type == "softbreak":
        yield Span(" ", style)
    elif node.children:
        for child in node.children:
            yield from _spans(child, style)
    elif node.content:
        yield Span(node.content, style)


def _text(node: SyntaxTreeNode) -> str:
    return "".join(span.text for span in _spans(node))
