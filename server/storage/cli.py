"""The `dreamhall` subcommands that look after a game's data."""

import click

COMMANDS: list[click.Command] = []
