"""Cases of the `worst` row: items, doors, NPCs, scripts, the catalog, custom rules and a party."""

from functools import partial

from benchmarks.actor import Actor
from benchmarks.cast import LONG_POST, Cases, Cast, paste
from benchmarks.rows.worst_texts import LEADER, PARTY
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.stage import Stage
from benchmarks.worlds import files
from benchmarks.worlds.plan import name, word

_FOLLOWERS = 10


def _each(actor: Actor, *lines: tuple[str, str]) -> None:
    for line, expected in lines:
        actor.do(line, expected)


def _things(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    rooms = stage.size(500, 4)
    builder = cast.enter(LEADER, web_port=cast.game.server.web_port)
    each, importer = partial(_each, builder), cast.enter(LEADER)
    bring_in = partial(paste, importer, files.furnished("Museum", rooms))
    yield f"Importing {rooms} rooms of 20 items and 6 doors, with 500 NPCs", bring_in
    cast.leave(importer)
    item, npc = word(0), f"Old {name(0)}"
    yield (
        "`get`, `close`, `open` and a step there, in a browser",
        partial(
            each,
            (f"get {item}", item),
            ("close a0", "close"),
            ("open a0", "open"),
            ("a0", "Room 1"),
        ),
    )
    yield (
        "`item name` and `npc rename` there",
        partial(
            each,
            ("b0", "Room 0"),
            (f"item name {word(1)}=quince", "quince"),
            (f"npc rename {npc}=Old Quince", "Quince"),
        ),
    )
    yield "`cue reset` of it all", partial(builder.do, "cue reset", "as it was built")
    yield "`dream copy` of it", partial(builder.do, "dream copy Annex", "is yours")
    builder.do("dream new Ranch")
    steps = stage.size(40, 3)
    script = (f"@dig/teleport Field {n}=on,back\n@desc here=Grass." for n in range(steps))
    run = partial(builder.do, "\n".join(script), f"Field {steps - 1}")
    yield f"Pasting a MUSH script that digs {steps} rooms, in a browser", run
    cast.leave(builder)


def _table(leader: Actor, rules: str) -> None:
    group = f"{rules.title()} Table"
    _each(
        leader,
        (f"group new {group}", group),
        (f"group set {group} rules={rules}", ""),
        (f"dream new {group}", "is yours"),
        ("dream open", "open"),
        (f"dream group {group}", group),
    )


def _custom_rules(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    leader = cast.enter(LEADER)
    _table(leader, "custom")
    _each(leader, ("catalog preset d20", ""), ("sheet pregen", ""))
    dice = {"Heap": "80d6", "Wide": "3d180", "Pick": "12d20kh6"}
    for roll, formula in dice.items():
        leader.do(f"catalog new roll {roll} dice={formula}", "You")
    odds = ((f"odds {roll}", "%") for roll in dice)
    yield f"`odds` of {', '.join(dice.values())}", partial(_each, leader, *odds)
    cast.leave(leader)


def _party(cast: Cast[Dreamhall], stage: Stage) -> Cases:
    web_port, typist = cast.game.server.web_port, cast.enter(LEADER)
    _table(typist, "furre")
    gm = cast.enter(LEADER, web_port=web_port)
    gm.do("dig Yard=out,in")
    numbers = range(LEADER + 1, LEADER + 1 + stage.size(PARTY, 3))
    party = [cast.enter(number, web_port=web_port) for number in numbers]
    for player in party:
        _each(player, ("goto Furre Table", "Charter"), ("yes", "Here:"), ("sheet pregen", "unhurt"))
    entries, those = stage.size(500, 5), f"{len(party)} players in browsers"
    weapon = 'skill = "Blades"\ncost = 3\nhit = 2\ndamage = [4, 6, 8]\nphys = 10'
    weapons = (f'[[weapon]]\nname = "{name(n)} Blade"\n{weapon}' for n in range(entries))
    file = "\n".join(("catalog import", "format = 1", *weapons, ".")).replace("\n", "\r\n")
    yield (
        f"`catalog import` of {entries} entries, among {those}",
        partial(typist.do, file, "have imported"),
    )
    yield (
        "`catalog weapons`, `catalog set` and `catalog export` of those",
        partial(
            _each,
            typist,
            ("catalog weapons", name(1)),
            (f"catalog set {name(1)} Blade cost=4", name(1)),
            ("catalog export", name(1)),
        ),
    )
    cast.leave(typist)
    each = partial(_each, gm)
    pemit = f"pemit {','.join(map(name, numbers))}={LONG_POST}"
    yield f"A long `pemit` to {those}", partial(gm.do, pemit, word(2_000))
    last = name(numbers[-1])
    orders = ("check all=INTL", "give all=Sword", "award all=1 for luck", "harm all=1")
    yield (
        "`gm check`, `give`, `award` and `harm`, of them all",
        partial(each, *((f"gm {order}", last) for order in orders)),
    )
    yield (
        "Placing 20 NPCs with sheets there, and `gm screen`",
        partial(each, ("npc new 20 Bandit=Guard", "Bandit"), ("gm screen", last)),
    )
    for player in party[:_FOLLOWERS]:
        player.do(f"follow {name(LEADER)}")
        gm.do("yes", "follow")
    yield (
        f"Leading {len(party[:_FOLLOWERS])} of them out and back",
        partial(each, ("out", "Yard"), ("in", "Furre Table")),
    )


PARTS = [_things, _custom_rules, _party]
