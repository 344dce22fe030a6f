"""Defines `dreamhall dream`, which works on files and needs no game."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from world.text.message import Refusal

_file = click.argument("file", type=click.Path(path_type=Path))


@click.group()
def dream() -> None:
    """Work with Dream files."""


@contextmanager
def _contents(file: Path, limit: int) -> Iterator[bytes]:
    """One byte more than the limit, so that the reader can refuse it."""
    try:
        with file.open("rb") as source:
            data = source.read(limit + 1)
        yield data
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    except Refusal as refusal:
        raise click.ClickException(f"{file}: {refusal}") from None


@dream.command()
@_file
def check(file: Path) -> None:
    """Read a Dream file, and print what it holds or what is wrong."""
    from world.blueprint import reading, summary
    from world.cue_language.checking import check_cues
    from world.text.terminal import Screen, draw

    with _contents(file, reading.SIZE_LIMIT) as source:
        plan = reading.read(source, check=check_cues)
    lines = "\n".join(draw(summary.summarize(plan), Screen()))
    click.echo(lines.encode(sys.stdout.encoding, "spell_out"))


@dream.command()
@_file
@click.option(
    "--from",
    "kind",
    type=click.Choice(["fuzzball"], case_sensitive=False),
    required=True,
    help="What wrote it.",
)
@click.option("--owner", default="", metavar="PLAYER", help="Only this player's rooms.")
@click.option("--parent", default="", metavar="ROOM", help="Only the rooms under this one.")
@click.option("--name", default="", help="For the Dream. Otherwise it has its first room's.")
@click.option(
    "--most-rooms",
    type=click.IntRange(1),
    default=500,
    show_default=True,
    metavar="N",
    help="If your game allows more.",
)
def convert(file: Path, kind: str, owner: str, parent: str, name: str, most_rooms: int) -> None:
    """Print a MUCK's database dump as a Dream file.

    What is left out is listed on standard error. PLAYER and ROOM are names, or numbers as in #12.
    """
    from world.blueprint import reading, writing
    from world.blueprint.foreign import dump, fuzzball
    from world.text.names import title

    with _contents(file, dump.SIZE_LIMIT) as source:
        objects = dump.read(source)
        chosen = fuzzball.choose(objects, owner=owner, parent=parent)
        made = fuzzball.Conversion(objects, chosen, name and title(name, "a Dream"))
        if len(made.plan.rooms) > most_rooms:
            raise Refusal(
                "That is {} rooms, and a Dream has at most {}. Choose some by --owner or --parent.",
                f"{len(made.plan.rooms):,}",
                most_rooms,
            )
        text = writing.write(made.plan)
        # What is printed must be fit to import.
        reading.read(text, room_limit=most_rooms)
    click.echo(text.encode(), nl=False)
    for note in made.notes:
        click.echo(note, err=True)
