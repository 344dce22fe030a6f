"""What the cases of the `worst` row share: their players, and their longest post."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from benchmarks.actor import Actor
from benchmarks.bots import Crowd
from benchmarks.browser import BrowserBot
from benchmarks.servers.base import Server
from benchmarks.stage import Game
from benchmarks.worlds.plan import name, word

# What is timed. Whatever a generator does between two of these is not.
type Cases = Iterator[tuple[str, Callable[[], object]]]

LONG_POST = " ".join(map(word, range(2_280))) + " \N{CANDLE}"


@dataclass(frozen=True)
class Cast[S: Server]:
    """Everyone but the bystanders, under a selector of their own."""

    game: Game[S]
    crowd: Crowd

    def arrive(self, number: int, *, web_port: int = 0) -> Actor:
        bot = (
            self.crowd.admit(BrowserBot(name(number), web_port))
            if web_port
            else self.crowd.add(name(number))
        )
        self.crowd.wait_for(self.game.server.greeting, [bot])
        self.crowd.forget()
        return Actor(self.crowd, bot)

    def log_in(self, actor: Actor) -> Actor:
        actor.bot.send(self.game.login_line(actor.bot))
        self.crowd.wait_for(self.game.server.arrival, [actor.bot])
        return actor

    def enter(self, number: int, *, web_port: int = 0) -> Actor:
        return self.log_in(self.arrive(number, web_port=web_port))

    def leave(self, actor: Actor) -> None:
        actor.bot.send("quit")
        self.crowd.wait_for("Goodbye", [actor.bot])
        self.crowd.remove(actor.bot)


def paste(builder: Actor, file: str, expected: str = "is yours") -> None:
    builder.do(f"dream import\n{file}.".replace("\n", "\r\n"), expected)
