"""A scene's log as a file to keep."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from django.template.loader import render_to_string

from web import drawing
from world.play import configured
from world.records.models import Scene
from world.text.message import Post, Span
from world.text.terminal import Screen, draw
from world.text.wording import moment

# CommonMark's marks, and those that common extensions add for tables, sums and the like.
_MARK = re.compile(r"[\\`*_\[\]<>&#|~$^{}=]|(?<=\w):(?=\w)")
_LIST_MARK = re.compile(r"^(\d*)([-+:.)])")
_INDENT = re.compile(r"^[ \t]+")


def title_of(scene: Scene) -> str:
    return scene.title or scene.place


def _dateline(scene: Scene) -> str:
    game = configured.config().name
    return f"Scene {scene.pk} of {game}. {scene.place}, {moment(scene.opened_at)}."


def _as_html(scene: Scene, posts: Sequence[Post]) -> str:
    style = Path(__file__).with_name("assets").joinpath("log.css").read_text("utf-8")
    context = {"title": title_of(scene), "dateline": _dateline(scene), "style": style}
    return render_to_string("download.html", context | {"posts": drawing.blocks(posts)})


def _markdown_line(line: Sequence[Span]) -> str:
    pieces = []
    for span in line:
        text = _MARK.sub(r"\\\g<0>", span.text)
        can_be_bold = span.style == "name" and text[:1].isalnum() and text[-1:].isalnum()
        pieces.append(f"**{text}**" if can_be_bold else text)
    text = _LIST_MARK.sub(r"\1\\\2", "".join(pieces).rstrip(" \t"))
    return _INDENT.sub(lambda indent: "&nbsp;" * len(indent[0].expandtabs(4)), text)


def _as_markdown(scene: Scene, posts: Sequence[Post]) -> str:
    """A post is one paragraph, whose lines end in hard breaks: none can pass for another post."""
    heading, dateline = (_markdown_line([Span(one)]) for one in (title_of(scene), _dateline(scene)))
    paragraphs = ("\\\n".join(map(_markdown_line, drawing.lines(post.spans))) for post in posts)
    return "\n\n".join([f"# {heading}", dateline, *paragraphs]) + "\n"


def _as_text(scene: Scene, posts: Sequence[Post]) -> str:
    paragraphs = ("\n".join(draw([post], Screen())) for post in posts)
    return "\n\n".join([title_of(scene), _dateline(scene), *paragraphs]) + "\n"


class Format(NamedTuple):
    name: str
    content_type: str
    write: Callable[[Scene, Sequence[Post]], str]


FORMATS = {
    "html": Format("HTML", "text/html", _as_html),
    "md": Format("Markdown", "text/markdown", _as_markdown),
    "txt": Format("Text", "text/plain", _as_text),
}
