"""A Group's catalog and its own pages of rules, on the site."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.site import Visitor

HOME = "/groups/traders/"
WEAPONS = f"{HOME}catalog/weapon/"


def test_a_gm_adds_changes_copies_and_removes_by_forms(gm, mira):
    site = Visitor("Arbiter")
    foil = {"name": "Foil <b>", "field-cost": "x", "field-damage": "1/2"}
    refused = site.post(WEAPONS, do="add", **foil)
    assert refused.status_code == 400
    assert "from 0 to 9,999" in refused.text
    assert 'value="1/2"' in refused.text
    assert "Foil <b> (house)" in site.submit(WEAPONS, do="add", **foil | {"field-cost": "7"})

    pike = f"{WEAPONS}?entry=pike"
    as_shown = site.page(pike).fields
    assert as_shown == {"field-long": "yes", "field-made_by": "Otter"}
    changes = as_shown | {"field-cost": "9", "field-made_by": "", "field-aliases": ""}
    assert "changed Pike: cost 9; made_by left out." in site.submit(pike, do="save", **changes)
    site.submit(pike, do="copy", name="Lance")
    site.submit(pike, do="hide")
    site.submit(f"{WEAPONS}?entry=foil_b", do="remove")
    assert mira.do("shop").split() == ["Sword", "125", "Rope", "5", "Lance", "(house)", "9"]


def test_a_file_is_uploaded_and_downloaded(gm):
    site = Visitor("Arbiter")

    def upload(text):
        return site.submit(f"{HOME}catalog.toml", file=SimpleUploadedFile("c.toml", text.encode()))

    net = 'format = 1\nrules = "bazaar"\n\n[[tool]]\nname = "Net"\ncost = 12\n'
    assert "Nothing was imported. Line 6:" in upload(net.replace("12", "12.5"))
    assert "imported 1 entry" in upload(net)
    assert site.get(f"{HOME}catalog.toml").text == net


def test_who_may_read_and_change_it(gm, wren):
    gm.do("catalog new npc Lurker", "catalog copy Sword=Rapier")
    member, outsider, stranger = Visitor("Mira"), Visitor("Wren"), Visitor()
    assert "Rapier (house)" in stranger.read(f"{HOME}rules/wares/")
    assert f"{HOME}rules/wares/" in stranger.page(f"{HOME}rules/").links
    assert "Rapier" not in stranger.read("/rules/bazaar/wares/")
    assert "Elixir" not in member.read(f"{HOME}catalog/tool/")
    for secret in ("catalog/npc/", "catalog/tool/?entry=elixir", "catalog.toml"):
        assert member.status(HOME + secret) == 404
    assert "Only the GMs" in member.submit(f"{WEAPONS}?entry=rapier", do="remove")
    gm.do("group set Traders admit=invited")
    for part in ("rules/", "rules/wares/", "catalog/", "catalog/weapon/"):
        assert (member.status(HOME + part), outsider.status(HOME + part)) == (200, 404)
