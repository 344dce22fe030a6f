import shutil
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import click

from tests.crash.harness import LIMITS, Harness
from tests.support import databases, postgresql


@click.command()
@click.option("--kills", default=200, show_default=True, type=click.IntRange(1))
@click.option("--seed", default=1, show_default=True)
@click.option("--postgresql", "in_postgresql", is_flag=True, help="In a throw-away PostgreSQL.")
def main(kills, seed, in_postgresql):
    """Kill a busy server at random moments, and check after each that nothing was lost."""
    scratch = Path(tempfile.mkdtemp(prefix="dreamhall-crash-"))
    click.echo(f"If this fails, its data and each bot's transcript are left in {scratch}")
    with postgresql.cluster() if in_postgresql else nullcontext() as cluster:
        folder = databases.prepared(scratch / "data", cluster)
        with folder.config_file.open("a") as config:
            config.writelines(f"{name} = {value}\n" for name, value in LIMITS.items())
        harness = Harness(folder.path, seed)
        try:
            with harness:
                seconds = _run(harness, kills)
        finally:
            for name, bot in harness.bots.items():
                (scratch / f"{name}.txt").write_text("\n".join(bot.shown), "utf-8")
    shutil.rmtree(scratch)
    lines = sum(len(bot.shown) for bot in harness.bots.values())
    click.echo(
        f"{kills} kills, {lines:,} lines shown, nothing lost. {seconds / kills:.1f} s a kill."
    )


def _run(harness, kills):
    began = time.monotonic()
    for number in range(1, kills + 1):
        victims, problems = harness.crash(may_be_early=True)
        click.echo(f"{number}: killed {', '.join(victims)}")
        _stop_at(problems)
    _stop_at(harness.play_on())
    return time.monotonic() - began


def _stop_at(problems):
    if problems:
        raise click.ClickException("\n".join(problems))


main()
