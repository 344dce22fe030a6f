"""A slow scene by telnet, between players who are never on together, across a restart."""

from tests.support.server import Server


def test_a_slow_scene_goes_on_across_a_restart(new_data):
    with Server(new_data(), "--no-throttle") as server:
        server.create("Tobias").quit()
        mira, wren = server.create("Mira"), server.create("Wren")
        mira.do("scene new The Salt Road")
        mira.do("scene invite 1=Tobias")
        mira.send(b'scene 1=:opens the letter.\r\n"Burn this," it says.\r\n.')
        mira.expect("They are kept")
        mira.send("compose resume")
        mira.send(".")
        mira.expect("[Scene 1] Mira")
        assert "Burn" not in wren.heard()
        mira.quit()

        server.stop()
        tobias = server.start().connect("Tobias")
        assert "Mira invites you to slow scene 1" in tobias.greeting
        tobias.do("yes")
        assert "2 unread, your turn" in tobias.do("inbox")
        read = tobias.do("scene read 1")
        assert "Mira opens the letter." in read
        assert '"Burn this," it says.' in read
        assert tobias.do("scene 1=:strikes a match.") == "[Scene 1] Tobias strikes a match."
        tobias.reset()

        mira = server.connect("Mira")
        assert "1 unread, and your turn" in mira.greeting
        assert "Tobias strikes a match." in mira.do("scene read 1")
        assert "The Salt Road  your turn" in mira.do("inbox")
