"""The page on fights shows what the game really says."""

from pathlib import Path

from tests.rules.furre.fight.support import RULES, Game, pregen, seeded
from tests.rules.furre.support import lines

PAGE = Path(__file__).parents[4] / "docs/players/furre-fights.md"


def duel_as_mira_sees_it(seed=12):
    game = Game(dice=seeded(seed), Mira=pregen("Guard"), Bo=pregen("Guard"))
    seen = ["> odds Bo", *lines(RULES.odds(None, game.table, 0, "Bo"))]

    def report():
        for event in game.step.events:
            if event.only_for is None:
                seen.append(f"[Fight] {game.line(event)}")
            elif event.only_for == 0:
                seen.append(f"-- {event.sentence}")

    name = "Mira"
    while True:
        if name == "Mira" and game.fight:
            seen.append(f"-- {game.prompt}")
            if game.fight.round == 2:
                seen += [
                    "> fight",
                    *lines(RULES.status(game.fight, game.table, 0, screen_reader=False)),
                ]
        command = "yes" if game.fight and game.wait.question else "attack"
        command = command if game.fight else "attack Bo"
        seen += [f"> {command}"] * (name == "Mira")
        game.do(name, command)
        report()
        if game.is_over:
            break
        name = game.awaited
    game.finish()
    report()
    return "\n".join(seen)


def test_the_duel_on_the_page_is_real():
    assert duel_as_mira_sees_it() in PAGE.read_text()


def test_every_command_is_on_the_page():
    page = PAGE.read_text()
    assert [verb.name for verb in RULES.verbs if f"`{verb.name}" not in page] == []
