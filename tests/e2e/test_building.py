"""The builder's page, played as it is written."""

import re
from pathlib import Path

from tests.support.server import Server, dreamhall

PAGE = Path(__file__).parents[2] / "docs/builders/building.md"


def dream_file(player):
    return "\n".join(player.do("dream export").split("\n")[1:-1])


def test_the_example_builds_a_dream_that_a_guest_gm_can_run_and_another_server_can_read(
    server, new_data, tmp_path
):
    mira, tobias = server.create("Mira"), server.create("Tobias", server.websocket())
    for line in re.findall(r"^    (.+)$", PAGE.read_text(), re.MULTILINE):
        mira.do(line)
    assert "Cool 2" in tobias.do("goto Mill House")
    assert "millstone" in tobias.do("yes")
    tobias.do("emit The wheel stops.")
    assert "[*] The wheel stops." in mira.heard()
    assert "== Loft" in tobias.do("u")

    file = dream_file(mira)
    (tmp_path / "mill.toml").write_text(file, "utf-16")
    assert "5 rooms, 8 exits" in dreamhall("dream", "check", tmp_path / "mill.toml").stdout
    with Server(new_data()) as elsewhere:
        stranger = elsewhere.create("Odile")
        stranger.send("\r\n".join(["dream import", *file.split("\n"), "."]))
        stranger.expect("Mill House is yours")
        assert dream_file(stranger) == file
