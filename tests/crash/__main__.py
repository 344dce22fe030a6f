import itertools
import shutil
import tempfile
import time
import traceback
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import click

from tests.crash.harness import Harness
from tests.support import databases, postgresql

_MOST_FAILURES = 20


@click.command()
@click.option("--kills", default=200, show_default=True, type=click.IntRange(1))
@click.option(
    "--per-game",
    default=50,
    show_default=True,
    type=click.IntRange(1, 200),
    help="Then a new game is begun, since every check reads the whole of it.",
)
@click.option("--seed", default=1, show_default=True, help="The first game's. Each next adds 1.")
@click.option("--keep-going", is_flag=True, help="After a failure, go on with a new game.")
@click.option("--postgresql", "in_postgresql", is_flag=True, help="In a throw-away PostgreSQL.")
@click.option("--cold", is_flag=True, help="Import the code afresh at each restart, which is slow.")
@click.option(
    "--at-once", default=2, show_default=True, type=click.IntRange(1, 9), help="Kinds of play."
)
def main(kills, per_game, at_once, seed, keep_going, in_postgresql, cold):
    """Kill a busy server at random moments, and check after each that nothing was lost."""
    scratch, tally = Path(tempfile.mkdtemp(prefix="dreamhall-crash-")), _Tally()
    click.echo(f"A game that fails is left in {scratch}, with each bot's transcript.")
    with postgresql.cluster() if in_postgresql else nullcontext() as cluster:
        model = databases.prepared(scratch / "model", cluster)
        for number in itertools.count(seed):
            if tally.kills == kills or len(tally.failed) > (_MOST_FAILURES if keep_going else 0):
                break
            folder = databases.copy(model, scratch / f"seed-{number}" / "data", cluster)
            harness = Harness(folder.path, number, is_cold=cold)
            _play(harness, number, min(per_game, kills - tally.kills), at_once, tally)
    click.echo(tally.summary())
    if tally.failed:
        raise click.ClickException(f"These games failed: {', '.join(map(str, tally.failed))}")
    shutil.rmtree(scratch)


class _Tally:
    def __init__(self):
        self.kills, self.lines, self.deeds, self.failed = 0, 0, Counter(), []
        self._began = time.monotonic()

    def note_kill(self, victims):
        self.kills += 1
        each = (time.monotonic() - self._began) / self.kills
        failures = f"{len(self.failed)} failed games"
        click.echo(f"{self.kills} kills, {failures}, {each:.1f} s each: {', '.join(victims)}")

    def note_game(self, harness):
        for bot in harness.bots.values():
            self.lines += len(bot.shown)
            self.deeds.update(deed.place for deed, is_taken in bot.deeds_and_answers() if is_taken)
        self.deeds["Discord post"] += len(harness.outside.discord.posted)
        self.deeds["push notice"] += len(harness.outside.phone.requests)

    def summary(self):
        deeds = ", ".join(f"{place} {n:,}" for place, n in sorted(self.deeds.items()))
        verdict = f"{len(self.failed)} games failed" if self.failed else "nothing lost"
        return f"{self.kills:,} kills, {self.lines:,} lines shown, {verdict}. Among them: {deeds}."


def _play(harness, seed, kills, at_once, tally):
    data = harness.server.data
    try:
        with harness:
            problems = _problems(harness, kills, at_once, tally)
    except Exception:
        problems = [traceback.format_exc()]
    tally.note_game(harness)
    if not problems:
        shutil.rmtree(data.parent)
        click.echo(f"Game {seed} is whole. So far: {tally.summary()}")
        return
    tally.failed.append(data.parent)
    for name, bot in harness.bots.items():
        data.with_name(f"{name}.txt").write_text("\n".join(bot.shown), "utf-8")
    data.with_name("console.txt").write_text("".join(harness.server.output), "utf-8")
    data.with_name("problems.txt").write_text("\n".join(problems), "utf-8")
    click.echo("\n".join([f"Game {seed} FAILED, and is in {data.parent}:", *problems[:10]]))


def _problems(harness, kills, at_once, tally):
    for _ in range(kills):
        victims, problems = harness.crash(at_once=at_once, may_be_early=True)
        if problems:
            return [f"After killing {', '.join(victims)}:", *problems]
        tally.note_kill(victims)
    return harness.play_on()


main()
