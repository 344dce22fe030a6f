"""Declares the browser's editor of Dreams."""

from commands import editor
from world import help as manual
from world.core import Feature

FEATURE = Feature(
    name="editor",
    signals={"Outline": editor.send_outline, "Part": editor.send_part, "Build": editor.build},
    help=manual.FOLDER / "editor",
    guides=["editor"],
)
