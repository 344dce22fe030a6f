"""Every building and moderation command, tried by every role in one sealed Dream."""

import pytest
from django.db import connection

ROLES = ("stranger", "guest", "sharer", "owner", "gm", "other_gm", "staff", "leader")
BUILDERS = {"sharer", "owner"}
OWNER = {"owner"}
GMS = {"gm", "leader"}
LEADER = {"leader"}
STAFF = {"staff"}

ALLOWED = {
    "dig Hall=north,south": BUILDERS,
    "link Loft=ladder": BUILDERS,
    "room desc New.": BUILDERS,
    "@desc here=New.": BUILDERS,
    "room name Floor": BUILDERS,
    "room ic": BUILDERS,
    "room ooc": BUILDERS,
    "room entry": BUILDERS,
    "room go Loft": BUILDERS,
    "room delete Loft": BUILDERS,
    "exit name up=stairs": BUILDERS,
    "exit alias up=climb": BUILDERS,
    "exit hide up": BUILDERS,
    "exit show up": BUILDERS,
    "exit lock up=Victim": BUILDERS,
    "exit unlock up": BUILDERS,
    "exit to up=Cellar": BUILDERS,
    "exit move up=Cellar": BUILDERS,
    "exit delete up": BUILDERS,
    "exit door up": BUILDERS,
    "exit key up=pin": BUILDERS,
    "exit desc up=Steep.": BUILDERS,
    "exit tell up=You climb.": BUILDERS,
    "exit leave up=climbs": BUILDERS,
    "exit arrive up=climbs in": BUILDERS,
    "item cup=Chipped.": BUILDERS,
    "room variant dusk=Dim.": BUILDERS,
    "room shop Sword": BUILDERS,
    "cue draft=when someone enters%remit A draft.": BUILDERS,
    **dict.fromkeys(
        (
            f"{sort}{rest}".replace("IT", name)
            for sort, name in (("prop", "sack"), ("detail", "beam"))
            for rest in (" cat=Asleep.", " name IT=thing", " move IT=Loft", " delete IT")
        ),
        BUILDERS,
    ),
    "dream link Tavern=west": BUILDERS,
    "dream undo": BUILDERS,
    "dream name Other": OWNER,
    "dream summary Flour.": OWNER,
    "dream close": OWNER,
    "dream copies on": OWNER,
    "dream invite Victim": OWNER,
    "dream uninvite Guest_x": OWNER,
    "dream share Victim": OWNER,
    "dream unshare Sharer_x": OWNER,
    "dream eject Victim": OWNER,
    "dream ban Victim": OWNER,
    "dream unban Outcast": OWNER,
    "dream give Victim": OWNER,
    "dream unseal": OWNER,
    "dream delete": OWNER,
    "emit Fog.": BUILDERS | GMS | STAFF,
    "pemit Victim=Fog.": BUILDERS | GMS | STAFF,
    "gm check all=PHYS": GMS,
    "gm award Victim,Ghost=1": GMS,
    "gm strike Victim": GMS | STAFF,
    "gm serendipity Victim=a lamp": GMS | STAFF,
    "gm time 1 day": GMS | STAFF,
    "gm check Victim=PHYS": GMS,
    "gm adjust Victim=coins=1": GMS,
    "gm harm Victim=9": GMS,
    "gm give Victim=Sword": GMS,
    "gm award Victim=1": GMS,
    "gm revive Ghost": GMS,
    "gm reset Victim": GMS,
    "npc new Rat": BUILDERS | GMS,
    "npc new Rat=Thief": GMS,
    "npc say Bandit=Halt.": BUILDERS | GMS,
    "npc pose Bandit=waits.": BUILDERS | GMS,
    "npc desc Bandit=Lean.": GMS,
    "npc rename Bandit=Outlaw": GMS,
    "npc hide Bandit": GMS,
    "npc show Shade": GMS,
    "npc move Cat=Loft": BUILDERS,
    "npc save Bandit=Thug": GMS,
    "npc sheet Bandit=Thief": GMS,
    "npc do Bandit=attack Victim": GMS,
    "npc manual Bandit": GMS,
    "npc auto Lookout": GMS,
    "npc remove Bandit": GMS,
    "group option Millers=bugge yes": LEADER,
    "group invite Millers=Outcast": GMS,
    "group remove Millers=Victim": GMS,
    "group unseal Millers=Mill": GMS,
    "channel new Millers=Bell": GMS,
    "channel close Horn": GMS,
    "request approve 2": GMS,
    "request deny 2": GMS,
    "request answer 2=No.": GMS,
    "group set Millers cool=2": LEADER,
    "group gm Millers=Victim": LEADER,
    "group ungm Millers=Gm_x": LEADER,
    "group give Millers=Victim": LEADER,
    "group rank Millers=Victim,Clerk": GMS,
    "group unrank Millers=Ghost": GMS,
    "group ranks Millers=Porter": LEADER,
    "group retitle Millers=Clerk,Scribe": LEADER,
    "group abolish Millers=Clerk": LEADER,
    "group questions Millers=Why?": LEADER,
    "group rename Millers=Bakers": LEADER,
    "group close Millers": LEADER,
    "staff mute Victim=1h": STAFF,
    "staff unmute Victim": STAFF,
    "staff ban Outcast=1h": STAFF,
    "staff banip 192.0.2.77=1h": STAFF,
    "staff unban 192.0.2.66": STAFF,
    "staff password Outcast": STAFF,
    "staff takedown Mill=Why": STAFF,
    "staff restore Ruin": STAFF,
    "staff rename Outcast=Pariah": STAFF,
    "staff lookup Outcast=Why": STAFF,
    "staff note Outcast=Watch.": STAFF,
    "staff unnote 1": STAFF,
    "staff signups closed": STAFF,
    "takedown room here=Why": GMS | STAFF,
    "takedown post stands=Why": GMS | STAFF,
    "takedown description Victim=Why": STAFF,
    "takedown group Rivals=Why": STAFF,
    "putback 1": STAFF,
    "staff foyer Porch": STAFF,
    "staff retire Goldwyn": STAFF,
    "staff unretire Faire": STAFF,
}
READING = {
    "room": ("Detail:", BUILDERS),
    "rooms": ("Cellar", BUILDERS),
    "dream map": ("Cellar", BUILDERS),
    "dream export": ("Cellar", OWNER),
    "dream": ("Outcast", OWNER),
    "dream open": ("is open", OWNER),
    "sheet Victim": ("Oathbound", GMS),
    "gm screen": ("Shade", GMS),
    "npc": ("Lookout", BUILDERS | GMS),
    "group roster Millers": ("Foreman", set(ROLES)),
    "group discord Millers": ("posts nothing", LEADER),
    "request 2": ("Too cold", GMS),
    "staff world": ("retired", STAFF),
    "staff": ("192.0.2.66", STAFF),
}


@pytest.fixture
def cast(game):
    cast = {role: game.create(f"{role.capitalize()}_x") for role in ROLES if role != "staff"}
    cast["staff"] = game.staff("Staff_x", "staff banip 192.0.2.66=1 day")
    game.create("Outcast", "dream new Ruin", "quit")
    cast["staff"].do("staff takedown Ruin=Unsafe", "staff note Outcast=Rude.")
    cast["staff"].do("dream new Porch", "room ooc", "dream open", "staff retire Faire")
    cast["other_gm"].do("group new Rivals")
    cast["leader"].do(
        "group new Millers",
        "group set Millers rules=furre cool=3",
        "group gm Millers=Gm_x",
        "channel new Millers=Horn",
    )
    cast["owner"].do(
        "group join Millers", "yes", "dream new Mill", "dream open", "dig Loft=up,down",
        "dig Cellar", "prop sack=Full.", "detail beam=Carved.", "dream invite Guest_x",
        "item pin=Bent.", "dream share Sharer_x", "dream ban Outcast", "dream group Millers",
    )  # fmt: skip
    cast["leader"].do("request approve 1")
    victim, ghost = game.create("Victim"), game.create("Ghost")
    for player in (*cast.values(), victim, ghost):
        player.do("goto Mill", "yes")
        assert player.room == "Mill"
    ghost.do("sheet pregen")
    cast["leader"].do("group ranks Millers=Clerk", "group rank Millers=Ghost,Foreman")
    cast["leader"].do("gm harm Ghost=99", "npc new Bandit", "npc new Lookout", "npc manual Lookout")
    cast["leader"].do("npc new Shade", "npc hide Shade")
    cast["owner"].do("npc new Cat")
    victim.do("sheet pregen", "desc Tall.", ":stands.", "request complaint Millers=Too cold.")
    cast["victim"] = victim
    return cast


def tried(player, *lines):
    """What was shown and whether anything was stored, leaving the game as it was."""
    with player.game.undone():
        tables = _contents()
        shown = player.do(*lines)
        has_changed = _contents() != tables
    return shown, has_changed


def _contents():
    with connection.cursor() as cursor:
        names = [name for name in connection.introspection.table_names() if "records_" in name]
        return [cursor.execute(f"SELECT * FROM {name}").fetchall() for name in names]


def test_each_command_works_for_exactly_the_roles_that_it_should(game, cast):
    game.load_dice(*[1] * 20)
    found = {line: {role for role in ROLES if tried(cast[role], line)[1]} for line in ALLOWED}
    assert found == ALLOWED


def test_each_role_reads_only_what_it_should(cast):
    for line, (secret, allowed) in READING.items():
        assert {role for role in ROLES if secret in tried(cast[role], line)[0]} == allowed, line


def test_who_ends_things_without_asking(game, cast):
    for setup, line, done in (
        ("timestop", "timestop end", "ends the Timestop"),
        (":waits.", "scene end", "ends scene"),
    ):
        with game.undone():
            cast["victim"].do(setup)
            ending = {role for role in ROLES if done in tried(cast[role], line)[0]}
        assert ending == OWNER | GMS | STAFF, line


def test_no_right_reaches_past_the_dreams_edge(game, cast):
    game.load_dice(*[1] * 20)
    elsewhere = [line for line in ALLOWED if not line.startswith(("group", "channel", "request"))]
    cast["victim"].do("dream new Nest", "dream open", "dig Loft=up,down", "dig Cellar", ":sits.")
    for role in ("sharer", "owner", "gm", "leader"):
        cast[role].do("goto Nest")
        assert [line for line in elsewhere if tried(cast[role], line)[1]] == []


def test_the_table_leaves_no_command_out(game):
    from commands import parser

    commands = parser.available(game.staff("Keeper").session)
    covered = {parser.find(line, commands).command.key for line in [*ALLOWED, *READING]}
    anyones = {
        "dream new", "dream import", "dream restore", "dream group", "exit", "gm", "group",
        "group new", "group join", "group leave", "group apply", "dream copy",
    }  # fmt: skip
    families = (
        "dig",
        "link",
        "room",
        "exit",
        "prop",
        "detail",
        "dream",
        "group",
        "gm",
        "npc",
        "staff",
    )
    assert {one.key for one in commands.values() if one.topic in families} - covered == anyones
