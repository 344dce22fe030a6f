"""Runs one of `promises` under atheris. See README.md here."""

import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["commands.parser", "tomllib", "world"]):
    from fuzz import promises

CHECKOUT = Path(__file__).parents[1]


def commands():
    import django
    import evennia

    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    django.setup()
    evennia._init()
    from commands import parser

    atheris.instrument_func(parser.find)
    return [f"{name} Mira=Hello." for name in promises.every_command()]


def dream_files():
    manual = (CHECKOUT / "docs/builders/dream-files.md").read_text()
    example = manual.split("```toml\n")[1].split("```")[0]
    least = 'format = 1\nname = "A"\n[rooms.a]\nname = "é"\ndescription = "\\u200d\\u0301 \\n"'
    return [example, least]


def catalog_files():
    manual = (CHECKOUT / "docs/builders/catalog.md").read_text()
    return [manual.split("```toml\n")[1].split("```")[0], 'format = 1\n[[npc]]\nname = "é"']


def prose():
    return [
        "Zoë ti'Ash-Paw",
        "a\x1b[31mb\x1b]0;title\x07c\x9b1m\bd\r\n%r%t 50%b www.example.com/%r",
        "می\u200cخواهم 👩\u200d🚀 \u202e\u2800\u034f\u0600\ufe0f",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ]


def rolls():
    return ["2d10+1", " -D% − 3d6 + 10000", "4d6!>5kh3[fire] + 4dF to hit", "3d6x6dl1 # a"]


def cues():
    from world.cue_language.examples import EXAMPLES

    return [example.text for example in EXAMPLES]


def as_text(promise):
    return lambda data: promise(data.decode(errors="surrogateescape"))


TARGETS = {
    "cleaner": (as_text(promises.cleaner), prose),
    "parser": (as_text(promises.command_parser), commands),
    "dice": (as_text(promises.dice_expression), rolls),
    "cues": (as_text(promises.cue), cues),
    "catalogs": (promises.catalog_file, catalog_files),
    "dreams": (promises.dream_file, dream_files),
}

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"Name one of: {', '.join(TARGETS)}.")
target, seeds = TARGETS[sys.argv[1]]
corpus = Path(tempfile.mkdtemp(prefix="dreamhall-fuzz-"))
for number, seed in enumerate(seeds()):
    (corpus / f"seed-{number}").write_bytes(seed.encode())
options = ["-max_total_time=90", "-timeout=5", f"-artifact_prefix={corpus}/", *sys.argv[2:]]
atheris.Setup([sys.argv[0], *options, str(corpus)], target)
atheris.Fuzz()
