"""All that the crowd does besides posing, and the checks that it really happened."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import batched, chain, count, cycle, islice

from benchmarks.bots import Bot
from benchmarks.browser import BrowserBot
from benchmarks.failure import BenchmarkFailed
from benchmarks.poses import pose_text
from benchmarks.results import Figures, summary
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Game
from benchmarks.stand_ins import StandIns
from benchmarks.worlds.plan import PARTNER, ROOMS_A_GUILD, World, name, word

type Act = Callable[[], object]

ROOM_SIZE = 8
_ROOMS_TO_A_FIGHT = _ROOMS_TO_A_MANOR = 10
_PLAYERS_TO_A_TALE = 20
_ORDERS_TO_A_POSE = 4
# In each period, one in so many tales has a post, boards has a reply, and players searches.
_TALES_TO_A_POST = _BOARDS_TO_A_REPLY = 3
_PLAYERS_TO_A_SEARCH = 150
_REPLIES_TO_A_THREAD = 10
_CUES = (
    'when someone types "ring"\nadd 1 to rings\nemit The bell has rung {rings} times.',
    "when every 60 seconds\nambient Rain.",
    *(f'when someone says "the {word(number)}"\ntell Heard.' for number in range(5)),
)
_PROSE = pose_text(0).rpartition(",")[0]


def world_of(players: int) -> World:
    rooms = players // ROOM_SIZE
    return World(
        players,
        ROOM_SIZE,
        arenas=tuple(islice(cycle(("furre", "furryfaire")), rooms // _ROOMS_TO_A_FIGHT)),
        cues=(_CUES,) * (rooms // _ROOMS_TO_A_MANOR),
        tales=players // _PLAYERS_TO_A_TALE,
    )


def _by_turns(doers: Iterable[Iterator[None]], times: int) -> list[Act]:
    """So many acts, each of which has the next of these take its next step."""
    turns = cycle(doers)
    return [lambda: next(next(turns))] * times


def _fight_on(fighter: Bot) -> None:
    """Turns down whatever the fight has asked. When a bout is over, this starts the next."""
    fighter.send("no")
    fighter.send(f"attack {PARTNER}")


class Community:
    def __init__(self, game: Game[Dreamhall], bots: list[Bot], stand_ins: StandIns) -> None:
        self._game, self._stand_ins, self._ask = game, stand_ins, game.poses.ask
        self._bots = bots
        self._browsers = [bot for bot in bots if isinstance(bot, BrowserBot)]
        fights, manors = len(game.world.arenas), len(game.world.cues)
        self._fighters = bots[::ROOM_SIZE][:fights]
        self._ringers = bots[::ROOM_SIZE][fights : fights + manors]
        in_guilds = bots[(fights + manors) * ROOM_SIZE :]
        self._guilds = list(batched(in_guilds, ROOMS_A_GUILD * ROOM_SIZE))
        self._first_threads = game.server.threads_called("Thread 0.")
        for fighter in self._fighters:
            fighter.send("sheet pregen")
        for thread, members in zip(self._first_threads, self._guilds, strict=True):
            # Those who have opened a thread are told of its replies.
            for bot in members[:ROOM_SIZE]:
                self._ask(bot, "opening", f"board read {thread}", "Answer")
        game.poses.finish()
        game.poses.errands.clear()

    def acts(self) -> list[Act]:
        """Those of one period."""
        named, world = {bot.name: bot for bot in self._bots}, self._game.world
        casts = ([named[one] for one in cast] for cast in world.tale_casts)
        tales = [self._tell_tale(number, cast) for number, cast in enumerate(casts)]
        boards = [self._use_board(number, members) for number, members in enumerate(self._guilds)]
        return [
            *[partial(_fight_on, fighter) for fighter in self._fighters] * _ORDERS_TO_A_POSE,
            *(browser.keep_up for browser in self._browsers),
            *(partial(self._ask, bot, "cues", "ring", "has rung") for bot in self._ringers),
            *_by_turns(tales, 2 * len(tales) // _TALES_TO_A_POST),
            *_by_turns(boards, 3 * len(boards) // _BOARDS_TO_A_REPLY),
            *_by_turns([self._search()], len(self._bots) // _PLAYERS_TO_A_SEARCH),
        ]

    def _tell_tale(self, number: int, cast: list[Bot]) -> Iterator[None]:
        """One posts, and the next reads it."""
        if number % 2:
            # Or all would post in one round of turns, and all read in the next.
            yield
        for turn in count():
            writer, reader = cast[turn % len(cast)], cast[(turn + 1) % len(cast)]
            line = f"scene {number + 1}=:{_PROSE}, at mile {turn}."
            self._ask(writer, "slow posts", line, f"at mile {turn}.")
            # This also keeps a pose that falls straight after from being held back as a paste.
            self._ask(writer, "inboxes", "inbox", "aiting")
            yield
            self._ask(reader, "slow reads", f"scene read {number + 1}", name(number))
            yield

    def _use_board(self, number: int, members: tuple[Bot, ...]) -> Iterator[None]:
        """One lists the threads, reads one and replies, or now and then starts another."""
        yield from [None] * (number % 3)
        for turn, bot in enumerate(cycle(members), number):
            thread = self._first_threads[number] + turn % 2
            self._ask(bot, "board reads", "board", "Read one with")
            yield
            self._ask(bot, "board reads", f"board read {thread}", "Answer with")
            yield
            if turn % _REPLIES_TO_A_THREAD:
                self._ask(bot, "replies", f"board reply {thread}={_PROSE}", "Your reply")
                yield
            else:
                self._ask(bot, "threads", f"board post News {turn}={_PROSE}", "is posted in")
                yield

    def _search(self) -> Iterator[None]:
        """For one's own name, or for a word that is in every pose. All of these have posted."""
        named = {bot.name: bot for bot in self._bots}
        for turn, one in enumerate(cycle(chain(*self._game.world.tale_casts))):
            words = "candle" if turn % 2 and turn > len(named) // _PLAYERS_TO_A_SEARCH else one
            self._ask(named[one], "searches", f"scene search {words}", "Read one with")
            yield

    def check(self, periods: int) -> Figures:
        """Once every errand has had its answer."""
        server, errands = self._game.server, self._game.poses.errands
        done = Counter(errand.kind for errand in errands)
        fights, lines = len(self._fighters), server.fight_lines_by_room()
        if len(lines) < fights or min(lines) < periods * _ORDERS_TO_A_POSE / 2:
            raise BenchmarkFailed(f"Of {fights} fights, some stalled. They logged {lines} lines.")
        if not all(browser.events for browser in self._browsers):
            raise BenchmarkFailed("A browser asked for events, and was sent none.")
        stored = {"slow posts": server.slow_posts(), "replies": server.replies()}
        for kind, found in (stored | {"cues": server.cue_lines()}).items():
            if not 0 < done[kind] <= found:
                raise BenchmarkFailed(f"Of {done[kind]} {kind}, {found} were stored.")
        notices = {"pushes": self._stand_ins.pushes, "emails": self._stand_ins.emails}
        if missing := [kind for kind, sent in notices.items() if not sent]:
            raise BenchmarkFailed(f"The stand-ins were sent no {' or '.join(missing)}.")
        return {
            "fights": fights,
            "fight_lines": sum(lines),
            "browsers": len(self._browsers),
            "events": sum(browser.events for browser in self._browsers),
            "errands": {
                kind: summary([one.delay for one in errands if one.kind == kind]) for kind in done
            },
            "unindexed": server.entries_unindexed(),
            **{kind: sent.total() for kind, sent in notices.items()},
        }
