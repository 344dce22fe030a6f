import json
from io import BytesIO
from urllib.request import urlopen

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import Tab
from tests.support.server import Server
from tests.support.storage import refusal, success

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="9" fill="red"/></svg>'


def test_a_reload_rebrands_the_game_and_a_backup_carries_it(new_data, tmp_path):
    data = new_data()
    settings = data / "dreamhall.toml"
    ours = 'logo = "crest.svg"\naccent = "navy"\nmotto = "Tides & <tales>"\n'
    with Server(data) as server:

        def fetch(path):
            with urlopen(f"http://127.0.0.1:{server.web_port}{path}") as answer:
                return answer.read()

        assert b"<title>Dreamhall" in fetch("/play/")
        named = settings.read_text().replace('name = "Dreamhall"', 'name = "Saltmarsh"')
        settings.write_text(named.replace("[branding]\n", f"[branding]\n{ours}"))
        assert "crest.svg: No such file" in refusal("reload", "--data", data)
        assert fetch("/play/icon.svg").startswith(b"<svg")

        (data / "crest.svg").write_text(LOGO)
        success("reload", "--data", data)
        assert b"<title>Saltmarsh" in fetch("/play/")
        assert b"Tides &amp; &lt;tales&gt;" in fetch("/play/")
        assert b"--accent: var(--light, #000080)" in fetch("/play/theme.css")
        assert b'<img src="/play/icon.svg"' in fetch("/")
        manifest = json.loads(fetch("/play/app.webmanifest"))
        assert manifest["name"] == "Saltmarsh"
        for name in ("icon.svg", *(icon["src"] for icon in manifest["icons"])):
            icon = Image.open(BytesIO(fetch(f"/play/{name}")))
            assert icon.getpixel((icon.width // 2, icon.height // 2)) == (255, 0, 0, 255)
        success("backup", tmp_path / "game.zip", "--data", data)
    success("restore", tmp_path / "game.zip", "--data", tmp_path / "copy")
    assert (tmp_path / "copy" / "crest.svg").read_text() == LOGO


def test_an_open_tab_takes_up_a_changed_client_once_its_player_stops_writing(new_data, browser):
    data = new_data()
    settings = data / "dreamhall.toml"
    with Server(data) as server:
        mira = Tab(browser, server.web_port).sign_up("Mira")
        mira.box.fill("Half a thought")
        settings.write_text(
            settings.read_text().replace("[branding]\n", '[branding]\naccent = "navy"\n')
        )
        success("reload", "--data", data)
        expect(mira.button("Reload now")).to_be_visible()
        mira.page.wait_for_timeout(2_500)
        expect(mira.button("Reload now")).to_be_visible()
        mira.box.blur()
        expect(mira.button("Send")).to_have_css("background-color", "rgb(0, 0, 128)")
        expect(mira.until("live").box).to_have_value("Half a thought")
        expect(mira.button("Reload now")).to_have_count(0)
        assert mira.errors == []
        mira.close()
