"""Defines the `dreamhall` subcommands that back up, restore and transfer a game."""

import os
from pathlib import Path

import click

from server.options import data_option, folder_from
from server.storage import admission, backup, moving

_FILE = click.Path(path_type=Path, readable=False)


@click.command("backup")
@click.argument("file", type=_FILE)
@data_option
def take_backup(file: Path, data: Path | None) -> None:
    """Save the whole game in FILE. The server may be running.

    FILE is a ZIP archive of the database, the settings and the secret key, so keep it private.
    An earlier backup of that name is replaced, but no other kind of file is.
    """
    os.umask(0o077)
    # Players come first.
    os.nice(10)
    folder = folder_from(data)
    backup.give_way(store := admission.require_game(folder))
    backup.take(folder, store, file)
    megabytes = max(0.1, file.stat().st_size / 1e6)
    click.echo(f"Saved the game in {file} ({megabytes:,.1f} MB), and verified it.")


@click.command()
@click.argument("file", type=_FILE)
@data_option
@click.option("--overwrite", is_flag=True, help="Replace the game that is there, keeping a copy.")
@click.option(
    "--without-plugin", multiple=True, metavar="NAME", help="Leave out this plugin's tables."
)
def restore(
    file: Path, data: Path | None, overwrite: bool, without_plugin: tuple[str, ...]
) -> None:
    """Bring back the game saved in FILE. Stop the server first.

    It goes into the database that the data folder names, whichever kind it came from.
    """
    os.umask(0o077)
    folder = folder_from(data)
    manifest = moving.restore(file, folder, click.echo, overwrite=overwrite, without=without_plugin)
    taken = f"{manifest.taken_at:%Y-%m-%d %H:%M} UTC"
    click.echo(f"Restored the game as it was at {taken}, in {folder.path}.")


@click.command()
@click.argument("url")
@data_option
def transfer(url: str, data: Path | None) -> None:
    """Move the game from SQLite to PostgreSQL. Stop the server first.

    URL names an empty database, as in postgresql://USER:PASSWORD@HOST/NAME. Every row is carried
    and compared, and then URL is saved as `database` in dreamhall.toml. The SQLite file is left.
    """
    os.umask(0o077)
    moving.transfer(url, folder_from(data), click.echo)


@click.command("drop-plugin")
@click.argument("name")
@data_option
def drop_plugin(name: str, data: Path | None) -> None:
    """Remove the tables of a plugin that is uninstalled. Stop the server first.

    A backup that still has them is taken beforehand, and kept in backups/.
    """
    os.umask(0o077)
    moving.drop_plugin(name, folder_from(data), click.echo)


COMMANDS: list[click.Command] = [take_backup, restore, transfer, drop_plugin]
