import pytest
from click.testing import CliRunner

from server.dream_cli import dream
from world.blueprint.plan import ExitPlan, Thing
from world.blueprint.reading import read


def dumped(number, name, location, flags, properties, *ending):
    return [
        f"#{number}",
        name,
        location,
        -1,
        -1,
        flags,
        0,
        0,
        0,
        0,
        "*Props*",
        *properties,
        "*End*",
        *ending,
    ]


def room(number, name, parent, owner, *properties):
    return dumped(number, name, parent, 0, properties, -1, -1, owner)


def way(number, name, start, to, *properties, flags=2):
    return dumped(number, name, start, flags, properties, 1, to, 1)


OBJECTS = [
    room(0, "Room Zero", -1, 1),
    dumped(1, "Wren", 3, 3, ["_/de:2:Private."], 3, -1, "hunter2hash"),
    room(2, "Farm Parent", 0, 1),
    room(3, "Yard", 2, 1, "_/de:2:Cobbles: wet.{nl}A café.", "visits:3:12"),
    room(
        4,
        "Barn",
        2,
        1,
        "_/de:2:{eval:{list:long}}",
        "long#:2:3",
        "long#/1:2:Hay.",
        "long#/2:2: ",
        "long#/3:2:A cat.",
    ),
    way(5, "North;n;N", 3, 4, "_/sc:2:You go in.", "_/osc:2:wipes %p feet.", "_/odr:2:comes in."),
    way(6, "hatch", 4, 3, "_/lok:4:#1", flags=-2147483582),
    dumped(7, "pail", 3, 1, ["_/de:2:Dented."], 3, -1, 1),
    dumped(8, "pump", 3, 1, ["_/de:2:{time}", "_/lok:4:#0"], 3, -1, 1),
    dumped(9, "weather.muf", 1, 4, [], 1),
    way(10, "weather", 3, 9),
    dumped(11, "<garbage>", -1, 6, []),
    dumped(12, "Tobias", 13, 3, [], 13, -1, "otherhash"),
    room(13, "Yard", 0, 12, "_/de:2:@$desc %sub[x]"),
    way(14, "road", 3, 13),
]
HEAD = ["***Foxen9 TinyMUCK DUMP Format***", 15, 1, 2, "muckname=Test", "#tricky=1"]
LINES = [*HEAD, *(line for one in reversed(OBJECTS) for line in one), "***END OF DUMP***"]
DUMP = "".join(f"{line}\n" for line in LINES)


@pytest.fixture
def convert(tmp_path):
    def run(*options, data=None):
        (tmp_path / "muck.db").write_bytes(DUMP.encode("latin-1") if data is None else data)
        arguments = ["convert", str(tmp_path / "muck.db"), "--from", "fuzzball", *options]
        return CliRunner().invoke(dream, arguments)

    return run


@pytest.mark.parametrize("choice", [("--owner", "wren"), ("--parent", "#2")])
def test_rooms_exits_and_things_carry_over(convert, choice):
    yard, barn = read(convert(*choice).stdout_bytes).rooms
    assert (yard.description, barn.description) == ("Cobbles: wet.\nA café.", "Hay.\n\nA cat.")
    assert yard.exits == (
        ExitPlan(
            "North",
            "barn",
            ("n",),
            tell="You go in.",
            leave="wipes {their} feet.",
            arrive="comes in.",
        ),
    )
    assert barn.exits == (ExitPlan("hatch", "yard", hidden=True),)
    assert (yard.items, yard.props) == ((Thing("pail", "Dented."),), (Thing("pump"),))


def test_what_is_left_out_is_listed_and_no_password_is_printed(convert):
    result = convert()
    assert [one.name for one in read(result.stdout_bytes).rooms] == ["Yard", "Barn", "Yard 13"]
    for left_out in (
        "the player Wren (#1), with their password",
        "the program weather.muf (#9)",
        "the exit weather (#10): it runs a program",
        "the description of pump (#8): it uses MPI",
        "the description of Yard (#13)",
        "the lock of hatch (#6)",
        "the room Farm Parent (#2)",
    ):
        assert left_out in result.stderr
    assert "hash" not in result.output
    assert "Private" not in result.output


def test_a_dump_saved_on_windows_is_the_same(convert):
    assert convert(data=DUMP.replace("\n", "\r\n").encode("utf-8-sig")).stdout == convert().stdout


@pytest.mark.parametrize(
    ("options", "text", "why"),
    [
        ((), "format = 1", "Line 1: A dump starts with"),
        ((), DUMP[:300], "Is some of it missing?"),
        ((), DUMP.replace("road\n3", "road\nx"), "Line 9: Expected a number"),
        (("--owner", "Nobody"), DUMP, 'no player called "Nobody"'),
        (("--parent", "Yard"), DUMP, "#3 or #13"),
        (("--most-rooms", "2"), DUMP, "Choose some by --owner"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause_and_prints_no_file(convert, options, text, why):
    result = convert(*options, data=text.encode())
    assert (result.exit_code, result.stdout) == (1, "")
    assert why in result.stderr
