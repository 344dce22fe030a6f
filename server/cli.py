"""Defines the `dreamhall` command line."""

import sys
from datetime import timedelta
from pathlib import Path

import click
import msgspec

from server import control, dream_cli, installed, supervisor
from server.options import data_option, folder_from, open_game
from server.storage import cli as storage
from world.text.message import Refusal
from world.text.wording import count, duration

_PORT = click.IntRange(0, 65_535)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@data_option
@click.option("--telnet-port", type=_PORT, default=4000, show_default=True, metavar="N")
@click.option("--web-port", type=_PORT, default=4001, show_default=True, metavar="N")
@click.option(
    "--bind",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDR",
    help="The address to listen on; 0.0.0.0 lets other machines in, and :: by IPv6 too.",
)
@click.option("--no-throttle", is_flag=True, help="Lift the rate limits, for load tests.")
@click.version_option(package_name="dreamhall")
def main(data: Path | None, telnet_port: int, web_port: int, bind: str, no_throttle: bool) -> None:
    """Serve a text roleplay game until Ctrl-C. A port of 0 means any free one."""
    if click.get_current_context().invoked_subcommand is None:
        supervisor.serve(folder_from(data), bind, telnet_port, web_port, throttle=not no_throttle)


@main.command()
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print it for a program to read.")
def status(data: Path | None, as_json: bool) -> None:
    """Say how the server is. The exit status is 0 only if it is ready."""
    found = control.ask(folder_from(data), control.STATUS)
    click.echo(msgspec.json.encode(found) if as_json else _describe(found))
    _warn_of_old_code(found)
    sys.exit(0 if found.state == "ready" else 1)


def _describe(found: control.Status) -> str:
    state = f"cannot save, since {found.cause}" if found.cause else f"is {found.state}"
    tls = f", TLS {found.tls_port}" if found.tls_port else ""
    portal, game = (
        f"{part.pid or 'none'}" + (f" ({count(part.restarts, 'restart')})" if part.restarts else "")
        for part in (found.portal, found.game)
    )
    return (
        f"{found.name} {state}.\n"
        f"Up for:    {duration(timedelta(seconds=found.seconds_up))}\n"
        f"Playing:   {count(found.characters, 'character')}, "
        f"on {count(found.connections, 'connection')}\n"
        f"Ports:     telnet {found.telnet_port}, web {found.web_port}{tls}\n"
        f"Processes: dreamhall {found.pid}, Portal {portal}, game {game}"
    )


@main.command()
@data_option
def reload(data: Path | None) -> None:
    """Restart the game with its settings read afresh. Players stay connected."""
    found = control.ask(folder_from(data), control.RELOAD)
    click.echo(f"{found.name} has reloaded.")
    _warn_of_old_code(found)


def _warn_of_old_code(found: control.Status) -> None:
    if found.code != installed.fingerprint():
        click.echo(
            "Dreamhall's code has changed since the server started, and a reload leaves the "
            "Portal on the old code. Stop the server and start it again to finish the upgrade.",
            err=True,
        )


for _command in storage.COMMANDS:
    main.add_command(_command)


@main.command()
@click.argument("name")
@data_option
@click.option("--remove", is_flag=True, help="Take staff rights away instead.")
def admin(name: str, data: Path | None, remove: bool) -> None:
    """Make the account that plays NAME staff. The server may be running."""
    open_game(folder_from(data))
    from world.accounts import staff

    try:
        character = staff.appoint(name, is_staff=not remove)
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    click.echo(f"The account that plays {character} is {'no longer' if remove else 'now'} staff.")


main.add_command(dream_cli.dream)
