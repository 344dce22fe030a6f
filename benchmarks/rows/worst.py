"""The costliest things that one player can do, each beside two others who pose in another room."""

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import batched

from benchmarks import site
from benchmarks.actor import Actor
from benchmarks.bots import Crowd
from benchmarks.browser import BrowserBot
from benchmarks.bystanders import delays_during
from benchmarks.cast import LONG_POST, Cases, Cast, paste
from benchmarks.results import Figures, Row
from benchmarks.rows import worst_at_play, worst_texts
from benchmarks.servers.base import Server
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia
from benchmarks.stage import Stage, progress
from benchmarks.worlds import files
from benchmarks.worlds.plan import PASSWORD, RARE_WORD, World, name

# Players by number. The first two are the bystanders, and the next has the long scenes.
_READER, _BUILDER, _VISITOR, _PAGED, _FIRST_PAGER = 2, 4, 5, 6, 7
_PLAYERS, _PAGES_FROM_ONE = 12, 100
_LINES = {
    "`x` and 16,000 of U+009D": "x" + "\x9d" * 16_000,
    "`x` and 250 kB of U+009D": "x" + "\x9d" * 125_000,
    "`stop`, 32,000 spaces, `x`": "stop" + " " * 32_000 + "x",
    "250 kB of U+0301 and U+0316 by turns": "\u0301\u0316" * 62_500,
}


def _lines(cast: Cast[Server], stage: Stage) -> Cases:
    """These need nothing of Dreamhall's, so a peer has them too."""
    yield "Nothing, for two seconds", partial(time.sleep, stage.size(2, 0.1))
    actor = cast.arrive(_READER)

    def send_then_log_in() -> None:
        for line in _LINES.values():
            actor.bot.send(line)
        cast.log_in(actor)

    yield "The next four lines, before login", send_then_log_in
    # Dreamhall's foyer is OOC, and only the bystanders' poses are to be stored as IC.
    actor.get_past("home")
    for label, line in _LINES.items():
        yield label, partial(actor.get_past, line)


def _reading(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    reader = cast.enter(_READER)
    reader.do("home")
    reader.do("set width 80")
    for number, poses in enumerate(cast.game.world.long_scenes, 1):
        read = partial(reader.do, f"scene log {number}", RARE_WORD)
        yield f"`scene log` of {poses:,} poses, to its end", read
    posts = stage.size(100, 3)
    for number in range(posts):
        reader.do(f"pose {number} {LONG_POST}")
    typo = f"typo {'q' * 6_000}=x"
    yield "A `typo` of 6,000 characters that matches nothing", partial(reader.do, typo, "qqq")
    recall = partial(reader.do, f"recall {posts}", "End of recall")
    yield f"`recall` at width 80, of {posts} long posts with an emoji each", recall
    cast.leave(reader)


def _kept_pages(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    paged = cast.enter(_PAGED)
    paged.do("set width 80")
    cast.leave(paged)
    pages = stage.size(500, 5)
    for pager, numbers in enumerate(batched(range(pages), _PAGES_FROM_ONE), _FIRST_PAGER):
        sender = cast.enter(pager)
        for number in numbers:
            sender.do(f"page {name(_PAGED)}=#{number}# {LONG_POST}", "will be kept")
        cast.leave(sender)
    paged = cast.arrive(_PAGED)
    log_in = partial(paged.do, cast.game.login_line(paged.bot), f"#{pages - 1}#")
    yield f"Logging in to {pages} long pages, and reading them", log_in


def _delete(builder: Actor) -> None:
    builder.do("dream delete")
    builder.do("yes", "brings it back")


def _walk(actor: Actor, dream: str) -> None:
    actor.do("home")
    actor.do(f"goto {dream}", "Room 0")
    for number in range(1, 6):
        actor.do(files.ONWARD, f"Room {number}")
    actor.do("look", "Room 5")


def _edit(actor: Actor) -> None:
    """The signals wait their turn, so the `look` is answered only after them."""
    assert isinstance(actor.bot, BrowserBot)
    signal, cue = actor.bot.signal_editor, "when someone enters\ntell The sand shifts."
    signal("Outline")
    signal("CheckCue", id="check", room="5", text=cue)
    signal("Build", id="cue", act="save", room="5", kind="cue", now={"name": "sand", "text": cue})
    signal("Build", id="name", act="save", room="5", was={"name": "Room 5"}, now={"name": "Dune"})
    signal("Outline")
    actor.do("look", "Dune, Maze")


def _dreams(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    rooms, web_port = stage.size(500, 8), cast.game.server.web_port
    builder, last = cast.enter(_BUILDER), f"Room {rooms - 1}"
    export = partial(builder.do, "dream export", "End of the Dream file")
    props = files.props("Pantry", rooms)
    yield f"Importing {rooms} rooms of 50 props", partial(paste, builder, props)

    def churn() -> None:
        for _ in range(3):
            _delete(builder)
            paste(builder, props)
        _delete(builder)

    yield "Deleting and importing that, three times over", churn
    yield "`dream undo` of the deleting", partial(builder.do, "dream undo", "is back")
    upload = partial(site.upload_dream, web_port, name(_BUILDER))
    yield "Uploading it to the site", partial(upload, files.props("Larder", rooms), "goto Larder")
    broken = props + "exits = [\n"
    yield "Importing it, with a mistake at its end", partial(paste, builder, broken, "Line ")

    maze = f"{rooms} rooms of 30 exits"
    yield f"Importing {maze}", partial(paste, builder, files.exits("Maze", rooms))
    yield f"`dream map` of {maze}", partial(builder.do, "dream map", last)
    yield f"`rooms` of {maze}", partial(builder.do, "rooms", last)
    yield f"`dream export` of {maze}", export

    funnel = files.funnel("Funnel", rooms)
    yield f"Importing {maze} and 50 props", partial(paste, builder, funnel)
    remove = partial(builder.do, f"room delete {last}", "You delete")
    yield "Removing the room that all those exits lead to", remove
    yield "`dream undo` of that", partial(builder.do, "dream undo", "Undone")

    long_names = files.long_names("Signposts", rooms)
    yield "Importing a file full of long names", partial(paste, builder, long_names)
    yield "`dream map` of those names", partial(builder.do, "dream map", last)
    yield "`rooms` of those names", partial(builder.do, "rooms", last)

    shapes = {
        "descriptions": files.prose("Library", rooms, LONG_POST),
        "aliases": files.aliases("Thesaurus", rooms),
        "locks": files.locks("Keep", rooms),
    }
    for shape, file in shapes.items():
        yield f"Importing a file full of {shape}", partial(paste, builder, file)
        yield f"`dream export` of those {shape}", export

    builder.do("dream open")
    visitor = cast.enter(_VISITOR, web_port=web_port)
    yield "A visitor walks among those locks, in a browser", partial(_walk, visitor, "Keep")
    cast.leave(visitor)
    visitor = cast.arrive(_VISITOR)
    log_in = partial(visitor.do, cast.game.login_line(visitor.bot), "Room 5")
    yield "They log in there", log_in
    yield "Their `dream map`", partial(visitor.do, "dream map", "Room 5")

    paste(builder, files.exits("Burrow", rooms, count=4))
    browser = cast.enter(_BUILDER, web_port=web_port)
    yield f"Walking in {maze}, in a browser", partial(_walk, browser, "Maze")
    yield "Opening the editor there, and saving a cue and a name", partial(_edit, browser)
    yield f"Walking in {rooms} rooms of 4, all on the Map panel", partial(_walk, browser, "Burrow")
    cast.leave(browser)
    yield from _leaving(cast, stage, cast.enter(_BUILDER))


def _delete_account(cast: Cast[Dreamhall], stage: Stage, player: Actor) -> None:
    cast.crowd.forget()
    for line in ("account delete", PASSWORD, "delete my account"):
        player.bot.send(line)
    cast.crowd.wait_for("is deleted", [player.bot])
    time.sleep(stage.size(6, 0.1))


def _leaving(cast: Cast[Dreamhall], stage: Stage, builder: Actor) -> Cases:
    """Deleting an account is the one way to have Dreams cleared out without waiting a month."""
    delete = partial(_delete_account, cast, stage, builder)
    yield "Deleting the account that has all those Dreams, and clearing them out", delete


def _slow_world(stage: Stage) -> World:
    """After the bystanders: a cast with room for one more, its watchers, and three others."""
    players, watchers = stage.size((29, 100), (3, 2))
    return World(
        2 + players + watchers + 3,
        2,
        slow_scenes=stage.size((20_000,) + (2_000,) * 49, (300, 20)),
        slow_cast=players,
        watchers=watchers,
        live_poses=stage.size(5_000, 50),
    )


def _slow_scenes(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    world = cast.game.world
    scenes, joining = len(world.slow_scenes), world.players - 3
    host = cast.arrive(_READER)
    log_in = partial(host.do, cast.game.login_line(host.bot), f"{scenes} things waiting")
    yield f"Logging in with {scenes} slow scenes, all unread", log_in
    host.do(f"scene invite 1={name(joining)}", "You invite")
    for number in range(_READER + 1, joining):
        cast.enter(number)
    joiner = cast.enter(joining)
    join = partial(joiner.do, "yes", "You are in slow scene")
    yield f"Joining a slow scene of {world.slow_scenes[0]:,} posts", join
    post = partial(host.do, f"scene 1=emit {LONG_POST}", "[Scene 1]")
    company = f"a cast of {world.slow_cast + 1} and {world.watchers} watchers"
    yield f"A long post to {company}, all online", post
    yield "A `retcon` of that", partial(host.do, "scene 1=retcon", "did not happen")
    yield "`scene read` of it all, to its end", partial(joiner.do, "scene read 1", "[Retcon]")

    def ignore() -> None:
        host.do(f"ignore {name(_READER + 1)}", "You are ignoring")
        time.sleep(stage.size(6, 0.1))

    yield f"Ignoring someone who writes in all {scenes}", ignore
    yield "Ending the scene with those watchers", partial(host.do, "scene end 1", "has ended")
    carrier = cast.enter(world.players - 1)
    carry = partial(carrier.do, "scene slow", "goes on slowly")
    yield f"`scene slow` of {world.live_poses:,} entries", carry
    yield f"Deleting an account that is in {scenes}", partial(_delete_account, cast, stage, host)


def _on[S: Server](
    kind: type[S], world: World, stage: Stage, *parts: Callable[[Cast[S], Stage], Cases]
) -> Figures:
    cases = {}
    with stage.game(kind, world) as game:
        bystanders = game.seat(world.seating[0])
        game.settle()
        with stage.measuring("worst", game.server):
            for part in parts:
                with closing(Crowd(game.crowd.port)) as crowd:
                    for label, act in part(Cast(game, crowd), stage):
                        cases[label] = delays_during(act, game.poses, bystanders)
                        progress(f"{cases[label]['worst_ms']:6.0f} ms  {label}")
        game.check()
    return {"cases": cases}


def measure(stage: Stage) -> Row:
    world = World(_PLAYERS, 2, long_scenes=stage.size((3_000, 20_000), (30, 300)))
    row = {Dreamhall.name: _on(Dreamhall, world, stage, _lines, _reading, _kept_pages, _dreams)}
    row[Dreamhall.name]["cases"] |= _on(Dreamhall, _slow_world(stage), stage, _slow_scenes)["cases"]
    parts = worst_texts.PARTS + worst_at_play.PARTS
    row[Dreamhall.name]["cases"] |= _on(Dreamhall, worst_texts.world(stage), stage, *parts)["cases"]
    if StockEvennia in stage.peers:
        row[StockEvennia.name] = _on(StockEvennia, World(4, 2), stage, _lines)
    return row
