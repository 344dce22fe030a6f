"""Declares the browser's editor of Dreams."""

from commands import editor
from world import help as manual
from world.core import Feature

FEATURE = Feature(
    name="editor",
    signals={
        "Outline": editor.send_outline,
        "Part": editor.send_part,
        "Build": editor.build,
        "CheckCue": editor.check_cue,
        "CueExamples": editor.send_examples,
    },
    help=manual.FOLDER / "editor",
    guides=["editor"],
)
