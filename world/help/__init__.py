"""The help: a Markdown page for each command, and a few guides."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from world.text.message import Block, Heading, Paragraph, Span, Style, table
from world.text.names import name_key

GUIDES = ("start", "browser", "ic", "writing", "building", "conduct", "rulings", "credits")
_UNLISTED = {"create": "create", "connect": "connect"} | dict.fromkeys(
    ("firststeps", "intro", "tutorial"), "start"
)
_STYLES: dict[str, Style] = {"code_inline": "command", "strong": "strong"}


def guide_named(typed: str) -> str | None:
    key = name_key(typed)
    return key if key in GUIDES else _UNLISTED.get(key)


@cache
def topics() -> tuple[str, ...]:
    names = (file.name for file in files(__name__).iterdir())
    return tuple(sorted(name.removesuffix(".md") for name in names if name.endswith(".md")))


def markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def source(topic: str) -> str:
    return files(__name__).joinpath(f"{topic}.md").read_text("utf-8")


@cache
def page(topic: str) -> tuple[Block, ...]:
    tree = SyntaxTreeNode(markdown().parse(source(topic)))
    blocks: list[Block] = []
    for node in tree.children:
        if len(blocks) > 1 and node.type != "code_block":
            blocks.append(Paragraph())
        blocks += _blocks(node)
    return tuple(blocks)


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
        case "code_block":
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
