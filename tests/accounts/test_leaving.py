"""Exporting an account, and deleting one."""

import io
import json
import re
import zipfile

import pytest
from django.apps import apps

from tests.support.cases import each
from tests.support.pictures import put_up
from tests.support.server import PASSWORD
from world.accounts import data_export, export_records, retention
from world.blueprint import reading
from world.core import lookup
from world.core.runtime import housekeeping
from world.records import models as records
from world.text.message import Refusal

DELETE = ("account delete", PASSWORD, "delete my account")

# Every link to a character or an account: where the export has it, and what deleting does to it.
# "Erased" is checked below. For a new one, see its Feature, and docs/operators/privacy.md.
ERASED, KEPT = "erased", "kept"
LINKS = {
    "AccountRecord.account": ("created_at", KEPT),
    "AccountRecord.ignores": (
        "ignores",
        KEPT,
    ),  # Only being ignored: others' logs stay as they were.
    "Act.actor": ("acts", KEPT),
    "Act.affected": (None, KEPT),
    "Address.account": ("addresses", ERASED),
    "Ban.account": (None, KEPT),
    "Call.caller": ("calls", ERASED),
    "CastMember.character": ("slow_scenes", ERASED),
    "Channel.muted_by": ("muted_channels", ERASED),
    "ChannelLine.author": ("channels.jsonl", KEPT),
    "CharacterRecord.account": ("characters", KEPT),
    "CharacterRecord.following": (None, ERASED),
    "CharacterRecord.watches": ("watches", ERASED),
    "Combatant.character": (None, KEPT),
    "Commendation.giver": ("commendations_given", KEPT),
    "Commendation.receiver": (None, ERASED),
    "ConfirmationRequest.account": (None, ERASED),
    "Consent.asked": ("consents", KEPT),
    "Consent.asker": ("consents", KEPT),
    "Webhook.added_by": ("discord_webhooks", ERASED),
    "CueRecord.author": (None, KEPT),
    "PausedCue.visitor": (None, ERASED),
    "Destination.account": ("notify", ERASED),
    "DreamRecord.owner": ("dreams", KEPT),
    "Entry.author": ("posts.jsonl", KEPT),
    "Erasure.account": (None, KEPT),
    "Experience.character": ("experience", ERASED),
    "FormerName.character": ("former_names", KEPT),
    "Group.leader": ("groups_led", ERASED),
    "HouseEntry.author": ("house_entries", ERASED),
    "Introduction.knower": ("introduced_to", ERASED),
    "Introduction.known": (None, KEPT),
    "KeptNotice.character": ("notices", ERASED),
    "KeptNotice.sender": (None, ERASED),
    "LogChange.author": ("log_changes.jsonl", KEPT),
    "Mailing.sender": (None, KEPT),
    "Membership.character": ("memberships", ERASED),
    "Motion.proposer": (None, ERASED),
    "NoticeChoices.account": ("notify", ERASED),
    "Npc.author": ("npcs", ERASED),
    "Outfit.character": ("outfits", ERASED),
    "Page.recipient": ("pages.jsonl", KEPT),
    "Page.sender": ("pages.jsonl", KEPT),
    "Picture.uploader": ("pictures", ERASED),
    "PlayState.character": ("cue_variables", ERASED),
    "ProfileText.character": ("hooks", ERASED),
    "Question.asker": (None, ERASED),
    "Question.character": (None, ERASED),
    "ReadMark.character": (None, ERASED),
    "Receipt.character": (None, ERASED),
    "Relationship.accepter": ("relationships", ERASED),
    "Relationship.proposer": ("relationships", ERASED),
    "Reply.author": ("boards.jsonl", KEPT),
    "Revision.author": ("boards.jsonl", KEPT),
    "Text.author": ("boards.jsonl", KEPT),
    "Text.deleted_by": (None, KEPT),
    "TextMark.character": ("events_joined", ERASED),
    "ReplacedText.character": ("replaced_texts", ERASED),
    "Request.about": (None, KEPT),
    "Request.answered_by": ("answers_given", KEPT),
    "Request.author": ("requests", KEPT),
    "SheetRecord.character": ("sheets", ERASED),
    "SlowScene.host": ("slow_scenes", KEPT),
    "StaffNote.account": (None, ERASED),
    "StaffNote.author": (None, KEPT),
    "Standing.character": (None, ERASED),
    "Stay.character": (None, KEPT),
    "Story.owner": ("stories", ERASED),
    "Takedown.author": ("taken_down", ERASED),
    "Takedown.by": ("acts", KEPT),
    "Timestop.caller": (None, KEPT),
    "TimestopMember.character": (None, ERASED),
    "Witness.character": ("scenes", KEPT),
}


def links():
    people = {"AccountRecord", "CharacterRecord", "AccountDB"}
    return {
        f"{model.__name__}.{field.name}": field
        for model in apps.get_app_config("records").get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.is_relation and field.related_model.__name__ in people
    }


def export(name):
    file = io.BytesIO()
    data_export.write(lookup.someone(name).record.account_id, file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def everything_stored():
    models = [*apps.get_app_config("records").get_models(), apps.get_model("accounts.AccountDB")]
    return repr([list(model.objects.values()) for model in models])


def test_every_link_to_a_player_is_accounted_for():
    assert set(links()) == set(LINKS)


def test_every_setting_and_profile_field_is_exported_or_is_the_games_own():
    def left_out(model, exported):
        return {field.name for field in model._meta.fields} - set(exported)

    assert left_out(records.AccountRecord, export_records.SETTINGS) == {"account", "deleted_at"}
    assert left_out(records.CharacterRecord, export_records.PROFILE) == {
        "character", "account", "key", "is_child", "held_from", "last_room", "waiting_for",
        "link_lost_at", "following",
    }  # fmt: skip


@pytest.fixture
def busy(game, mira, tobias, keeper, guards):
    """Mira, with something of every kind, and her other character Sable in a fight."""
    game.roll_freely(1)
    away = game.create("Away")
    away.do("quit")
    game.wait(seconds=1)
    mira.do("character new Sable", "watch Tobias", "set width 61")
    mira.do("desc PRIVATE old looks", "desc PRIVATE looks")
    records.Receipt.objects.create(character_id=mira.session.puid, line_id="PRIVATE", at=game.now)
    mira.do("notify quiet 22-8", "wanted PRIVATE partner")
    hers = mira.session.account.record
    hers.destinations.create(kind="email", address="PRIVATE", added_at=game.now, is_confirmed=False)
    records.ConfirmationRequest.objects.create(account=hers, at=game.now)
    sable = game.connect("Sable", "goto Faire", "yes", "sheet pregen", address="192.0.2.77")
    rival = game.create("Rival", "goto Faire", "yes", "sheet pregen")
    sable.do("attack Rival")
    rival.do("yes")
    put_up(mira, description="PRIVATE face")
    mira.do("hooks PRIVATE hooks", "outfit save PRIVATE", "relationship Tobias=PRIVATE friends")
    tobias.do("yes")
    rival.do("relationship Mira=PRIVATE foes")
    mira.do("yes")
    tobias.do("watch Mira", "introduce", "dream new Den", "dream invite Mira", "goto Goldwyn")
    tobias.do(
        "goto Den", 'cue ask=when someone types "answer *"%rset their guess to words%rwait 1 day'
    )
    tobias.do("dream share Mira")
    mira.do("goto Den", "answer PRIVATE guess", "npc new Hobbs", "goto Goldwyn")
    tobias.do("goto Goldwyn")
    keeper.do("gm award Mira=2 Valour")
    keeper.do("commend Mira=Kind.", "staff note Mira=PRIVATE")
    keeper.do("takedown description Mira=Why", "staff rename Mira=Myra", "staff rename Myra=Mira")
    mira.do("desc PRIVATE looks")
    mira.do(
        "dream new Loft",
        "room desc PRIVATE rafters",
        "dream invite Away",
        ":writes a PRIVATE diary.",
    )
    diary = records.Scene.objects.latest("pk").pk
    mira.do(f"scene summary {diary}=PRIVATE gist", "story new PRIVATE tale", f"story add 1={diary}")
    mira.do("group new Millers", "goto Goldwyn", "longname PRIVATE Longname", "introduce")
    mira.do("event new Supper=friday 7pm", "board post Plans=PRIVATE plans", "board delete 3")
    linked = {"group": records.Group.objects.get(name="Millers"), "added_by_id": mira.session.puid}
    records.Webhook.objects.create(**linked, address="PRIVATE", topics=[], due_at=game.now)
    thug = {"rules": "furre", "kind": "npc", "key": "thug", "name": "Thug", "figures": {}}
    records.HouseEntry.objects.create(**thug, group=linked["group"], author_id=mira.session.puid)
    tobias.do("introduce", "page Mira=Hello.")
    mira.do(":bows.", "page Tobias=Hello back.", "page Away=PRIVATE letter", "page Sable=PRIVATE")
    mira.do("pub Evening, all.", "channel mute Newbie", "commend Tobias=Fun.", "ignore Away")
    mira.do("request concept Goldwyn=PRIVATE plea", "consent Tobias=A duel.", "timestop")
    tobias.do("consent Mira=A hug.", ":nods.")
    mira.do("scene new PRIVATE saga")
    saga = records.Scene.objects.latest("pk").pk
    mira.do(f"scene setting {saga}=PRIVATE moor", f"scene {saga}=:tells a PRIVATE dream.")
    tobias.session.character.record.change(following_id=mira.session.puid)
    mira.do("scene end", "compose", "PRIVATE draft")
    mira.drop()
    keeper.do("group gm Goldwyn=Mira")
    housekeeping.make_rounds()
    return sable


def test_the_export_holds_what_is_promised(busy):
    files = export("Mira")
    account, mira = json.loads(files["account.json"]), json.loads(files["mira/character.json"])
    assert (account["format"], account["version"]) == ("dreamhall-export", 1)
    assert account["settings"]["width"] == 61
    assert [one["address"] for one in account["addresses"]] == ["192.0.2.1", "192.0.2.77"]
    assert account["characters"] == [
        {"name": "Mira", "folder": "mira"},
        {"name": "Sable", "folder": "sable"},
    ]
    for place in filter(None, (place for place, _ in LINKS.values())):
        found = (account | mira).get(place, files.get(f"mira/{place}"))
        assert found or (found == [] and place in ("acts", "answers_given")), place
    assert (mira["description"], mira["draft"]) == ("PRIVATE looks", "PRIVATE draft")
    assert [one["text"] for one in mira["replaced_texts"]] == ["PRIVATE old looks"]
    assert [(page["from"], page["text"]) for page in lines_of(files["mira/pages.jsonl"])] == [
        ("Tobias", "Hello."),
        ("Mira", "Hello back."),
        ("Mira", "PRIVATE letter"),
        ("Mira", "PRIVATE"),
    ]
    (dream,) = (text for name, text in files.items() if name.startswith("mira/dreams/"))
    assert reading.read(dream).rooms[0].description == "PRIVATE rafters"
    sheets = sorted(name.rpartition("-")[2] for name in files if "/sheets/" in name)
    assert sheets == ["furre.txt", "furryfaire.txt"]
    assert "scrypt" not in repr(files)
    assert "md5$" not in repr(files)


def test_deleting_leaves_nothing_private_and_no_link_that_should_go(game, busy, tobias):
    account = lookup.someone("Mira").record.account_id
    theirs = list(records.CharacterRecord.objects.filter(account=account).values_list("pk"))

    def linked(name):
        field = links()[name]
        ids = theirs if field.related_model is records.CharacterRecord else [(account,)]
        return field.model.objects.filter(**{f"{field.name}__in": [pk for (pk,) in ids]}).exists()

    erased = [name for name, (_, fate) in LINKS.items() if fate == ERASED]
    assert [name for name in erased if not linked(name)] == []
    log = tobias.do("scene log")
    assert "Mira bows." in log

    assert "Your account is deleted" in busy.do(*DELETE)
    assert not busy.is_connected
    assert [name for name in erased if linked(name)] == []
    assert re.findall(".{0,60}PRIVATE.{0,20}", everything_stored()) == []
    assert "192.0.2.77" not in everything_stored()
    assert not lookup.account(account).has_usable_password()
    assert not lookup.account(account).record.ignores.exists()
    assert not records.Fight.objects.filter(is_over=False).exists()
    assert not any(lookup.someone(name).is_in_world for name in ("Mira", "Sable"))
    assert tobias.do("scene log") == log
    assert "Hello back." in tobias.do("pages")
    game.wait(days=40)


def test_a_deletion_that_fails_at_its_last_step_changes_nothing(busy, monkeypatch):
    def fail():
        raise Refusal("The disk is full.")

    monkeypatch.setattr(retention, "forget_the_old", fail)
    busy.do("look")
    before = everything_stored()
    assert "The disk is full" in busy.do(*DELETE)
    assert everything_stored() == before
    assert "Rival" in busy.do("fight")


def test_the_export_shows_no_more_than_the_game_did(game, mira, tobias, wren):
    tobias.do(":speaks before Wren comes.")
    wren.do("goto Tavern", ":arrives, dripng.", "typo dripng=dripping", ":slips.", "retcon")
    mira.do("whisper Tobias=A secret.", ":falls.", "retcon", "ooc Back soon.")
    wren.do("ignore Tobias")
    tobias.do("character new Moth", "character play Moth", "page Wren=Blocked words.")
    tobias.do("report Wren=A complaint.")
    files = export("Wren")
    (log,) = (text for name, text in files.items() if "/scenes/" in name)
    assert "Wren arrives, dripping." in log
    assert "Back soon." in log
    for unseen in ("before Wren", "A secret", "Mira falls", "Blocked words", "complaint", "Moth"):
        assert unseen not in repr(files)
    posts = lines_of(files["wren/posts.jsonl"])
    assert [(one["text"], one["first_written"], one["is_struck"]) for one in posts] == [
        ("arrives, dripping.", "arrives, dripng.", False),
        ("slips.", None, True),
    ]


def test_a_stranger_stays_one_in_the_export(mira, tobias):
    mira.do("dream new Masque", "dream open", "group new Masks", "dream group Masks")
    mira.do("group set Masks names=introduced")
    tobias.do("goto Masque", "yes", "shortdesc a tall fox", ":bows.")
    (log,) = (text for name, text in export("Mira").items() if "/scenes/" in name)
    assert "A tall fox bows." in log
    assert "Tobias" not in log


@each(
    "lines",
    [
        ("account delete", ""),
        ("account delete", "not-the-password", "delete my account"),
        ("account delete", PASSWORD, "yes", "delete my account"),
        ("account delete it, she thought.", "delete my account"),
    ],
)
def test_anything_but_the_password_and_the_words_keeps_the_account(mira, lines):
    mira.do(*lines)
    assert not records.AccountRecord.objects.exclude(deleted_at=None).exists()
    assert "Mira waves." in mira.do(":waves.")


def test_dreams_and_groups_go_as_was_explained(game, mira, tobias, wren):
    mira.do("group new Millers", "group new Hermits", "dream new Cell", "dream new Mill")
    mira.do("dream share Tobias", "room desc Flour everywhere.")
    for member in (tobias, wren):
        member.do("group join Millers", "yes")
    mira.do("group gm Millers=Wren", "dream invite Wren")
    wren.do("goto Mill")
    explained = " ".join(mira.do("account delete").split())
    assert "Cell is deleted for good" in explained
    assert "Mill is deleted, and offered to Tobias" in explained
    assert "Millers passes to Wren" in explained
    assert "Hermits is shut" in explained
    mira.do(*DELETE[1:])
    assert "you now lead Millers" in wren.heard()
    assert wren.room == lookup.foyer().name
    assert "led by Wren" in wren.do("group Millers")
    assert "only if" in wren.do("group join Hermits")
    assert "Flour everywhere." in tobias.do("dream restore Mill", "goto Mill")


@pytest.mark.parametrize(("how", "stays_shared"), [("", True), ("unshare", False)])
def test_a_shared_scene_stays_so_unless_withdrawn(mira, tobias, wren, how, stays_shared):
    mira.do(":bows.", "scene end", "scene share")
    tobias.do("yes")
    number = records.Scene.objects.get().pk
    mira.do(f"account delete {how}", *DELETE[1:])
    assert ("Mira bows." in wren.do(f"scene log {number}")) == stays_shared
    assert "Mira bows." in tobias.do(f"scene log {number}")


def test_a_page_that_may_have_been_seen_outlives_its_sender(game, mira, tobias, wren):
    mira.do("page Tobias,Wren=A threat.")
    wren.drop()
    game.wait(seconds=1)
    mira.do("page Wren=Never shown.", *DELETE)
    assert "A threat." in tobias.do("pages")
    kept = game.connect("Wren").do("pages")
    assert "A threat." in kept
    assert "Never shown." not in kept


def test_leaving_is_not_agreeing_to_share(game, mira, tobias):
    mira.do(":bows.", "scene end")
    tobias.do("scene share")
    mira.do(*DELETE)
    tobias.do("scene share")
    game.wait(hours=2)
    assert not records.Scene.objects.get().is_shared


def test_the_names_stay_taken_and_nobody_can_log_in(game, mira):
    mira.do(*DELETE)
    visitor = game.visitor()
    assert "taken" in visitor.do(f"create Mira {PASSWORD}")
    visitor.do(f"connect Mira {PASSWORD}")
    assert visitor.session.puid is None


def test_nobody_is_told_two_of_the_names(game, mira, tobias):
    mira.do("character new Sable", "group new Millers")
    tobias.do("group join Millers", "yes")
    mira.do("character play Sable", "dream new Mill", *DELETE)
    heard = tobias.heard()
    assert "Mira has left the game" in heard
    assert "Sable" not in heard + tobias.do("acts", "groups", "dreams")


def test_deleting_does_not_escape_a_report_or_a_ban(game, mira, tobias):
    keeper = game.staff("Keeper")
    rude = game.connect("Mira", address="192.0.2.66")
    game.wait(minutes=1)
    game.connect("Mira", address="192.0.2.66")
    rude.do(":is vile.")
    tobias.do("report Mira=Vile.")
    rude.do(*DELETE)
    number = records.Request.objects.get().pk
    assert "Mira is vile." in keeper.do(f"request {number}")
    keeper.do("staff banip Mira=2 days", f"request answer {number}=Banned.")
    retention.forget_the_old()
    assert not records.Address.objects.filter(address="192.0.2.66").exists()
    assert "banned" in game.visitor("192.0.2.66").do(f"create Moth {PASSWORD}")


def test_addresses_and_lapsed_bans_are_kept_for_ninety_days(game, mira):
    game.staff("Keeper", "staff banip 192.0.2.9=1 day")
    for days, addresses, bans in ((89, 2, 1), (1, 0, 1), (1, 0, 0)):
        game.wait(days=days)
        retention.forget_the_old()
        assert (records.Address.objects.count(), records.Ban.objects.count()) == (addresses, bans)


def test_commands_that_name_one_who_has_left_say_so(game, mira, tobias):
    mira.do(":bows.", "page Tobias=Goodbye.", "scene end", *DELETE)
    for line in ("page Mira=Hello?", "reply Wait!", "finger Mira", "watch Mira", "summon Mira"):
        assert "Mira has left the game for good" in tobias.do(line), line
    assert "Mira has left" in game.visitor().do(f"connect Mira {PASSWORD}")
    assert "Mira left the game" in tobias.do("scene share")
    assert "Your report has gone" in tobias.do("report Mira=Rude.")


def test_a_carried_item_is_exported_and_then_goes_home(game):
    ada = game.create("Ada", "dream new Manor", "dream open", "item Brass Key=Green.")
    bo = game.create("Bo", "goto Manor", "get key", "home")
    assert "Brass Key" not in ada.do("look")
    (text,) = (text for name, text in export("Bo").items() if name.endswith("character.json"))
    assert json.loads(text)["items_carried"] == [
        {"dream": "Manor", "name": "Brass Key", "key": "brasskey"}
    ]
    bo.do(*DELETE)
    assert "Brass Key" in ada.do("look")
    assert not records.PlayState.objects.exists()
