"""The real TinTin++ and TinyFugue, typed at as a player would."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support import certificates
from tests.support.server import PASSWORD, Server
from tests.support.terminal import Terminal, installed

MANUAL = Path(__file__).parents[2] / "docs/players/clients.md"


@pytest.fixture(scope="module")
def server(new_data):
    data = new_data()
    certificates.offer_tls(data)
    with Server(data, "--no-throttle") as server:
        yield server


@pytest.fixture(scope="module")
def wren(server):
    wren = server.create("Wren")
    wren.do("goto Tavern")
    return wren


def log_in(client, server, name):
    """To a character that exists, by the password prompt, and on to the Tavern."""
    server.create(name).quit()
    client.expect("Put a name with spaces in quotes")
    client.send(f"connect {name}")
    client.expect("Password:")
    client.send(PASSWORD)
    client.expect(f"Welcome back, {name}.")
    client.send("goto Tavern")
    client.expect("You are in character here.")
    assert PASSWORD not in client.raw


@pytest.mark.parametrize("verb", ["session", "ssl"])
def test_tintin_logs_in_and_poses_in_utf_8(server, wren, tmp_path, verb):
    name = f"Tin{verb}"
    port = certificates.tls_port(server) if verb == "ssl" else server.telnet_port
    script = tmp_path / "dreamhall.tin"
    gmcp = re.search(r"```tintin\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    script.write_text(f"{gmcp}#{verb} dreamhall 127.0.0.1 {port}\n")
    with Terminal(tmp_path, installed("tt++", "tintin++"), script.name) as tintin:
        log_in(tintin, server, name)
        tintin.send(":sips a café crème, naïvely — “à la 狐”.")
        pose = f"{name} sips a café crème, naïvely — “à la 狐”.\n"
        tintin.expect(pose)
        wren.expect(pose)
        wren.send("say Señor, où est Zoë?")
        tintin.expect('"Señor, où est Zoë?"')
        assert re.search(r"\x1b\[1;38;2;[\d;]+mWren", tintin.raw)
        assert "You are in The Tavern, in Tavern." in tintin.raw
        tintin.send("quit")
        tintin.expect("Goodbye.")


@pytest.fixture
def latin_1(tmp_path):
    """The environment for an 8-bit locale, which is the only kind where TinyFugue has accents."""
    if not Path("/usr/share/i18n/locales/en_US").exists():
        pytest.skip("No locale sources here. Install them, as with `apt-get install locales`.")
    localedef = installed("localedef", "locales")
    subprocess.run([localedef, "-i", "en_US", "-f", "ISO-8859-1", tmp_path / "old"], check=True)
    return {"LOCPATH": str(tmp_path), "LANG": "old"}


def tinyfugue(server, home, **options):
    command = (installed("tf5", "tf5"), "-v", "127.0.0.1", str(server.telnet_port))
    return Terminal(home, *command, **options)


def test_tinyfugue_logs_in_and_poses_in_latin_1(server, wren, tmp_path, latin_1):
    with tinyfugue(server, tmp_path, locale=latin_1, encoding="latin-1") as fugue:
        log_in(fugue, server, "Fugue")
        fugue.send(":sips a café crème, naïvely.")
        fugue.expect("Fugue sips a café crème, naïvely.\n")
        wren.expect("Fugue sips a café crème, naïvely.\n")
        wren.send(":nods — “Señor, où est Zoë?”")
        fugue.expect('Wren nods - "Señor, où est Zoë?"\n')


def test_tinyfugue_loses_no_words_in_a_utf_8_locale(server, wren, tmp_path):
    with tinyfugue(server, tmp_path) as fugue:
        log_in(fugue, server, "Canon")
        wren.send(":nods — “Señor, où est Zoë?”")
        fugue.expect('Wren nods - "Senor, ou est Zoe?"\n')
