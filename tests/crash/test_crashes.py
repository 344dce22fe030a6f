"""One kill of each kind, and proof that the checks can fail."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.crash import invariants
from tests.crash.harness import VICTIMS, Harness

SHEET_OF = (
    "WHERE character_id = (SELECT character_id FROM records_characterrecord WHERE name = '{}')"
)
LAST = "WHERE id = (SELECT MAX(id) FROM records_{} WHERE {})"
ENTRY = "room_id, author_name, at, kind, form, text, is_ic, is_struck"
DOCTORINGS = {
    "a post that is not stored": "DELETE FROM records_entry WHERE text LIKE 'opens the scene%' "
    "AND author_name = 'Ash'",
    "stored twice": f"INSERT INTO records_entry ({ENTRY}) SELECT {ENTRY} FROM records_entry "
    + LAST.format("entry", "kind = 'speech'"),
    "a page that is not stored": "DELETE FROM records_page",
    "dropped without a word": "DELETE FROM records_page",
    "is stored for": "UPDATE records_page SET addressed_to = '[]' " + LAST.format("page", "1"),
    "A Dream is half made": "DELETE FROM records_exit " + LAST.format("exit", "name LIKE 'wayt%'"),
    "built, and it is not stored": "UPDATE records_roomrecord SET name = 'Gone'",
    "points to nothing": "DELETE FROM records_scene",
    "A trade is half made": "UPDATE records_sheetrecord "
    "SET data = json_set(data, '$.coins', json_extract(data, '$.coins') + 1) "
    + SHEET_OF.format("Finn"),
    "is half carried": "UPDATE records_entry SET room_id = (SELECT MIN(room_id) "
    "FROM records_roomrecord) WHERE text LIKE 'ponders%'",
    "no scene, or no host": "DELETE FROM records_castmember",
    "has half joined": "UPDATE records_stay SET until = after",
    "unread count is": "UPDATE records_castmember SET unread = unread + 1",
    "whether Jude is in it": "UPDATE records_entry SET text = CASE text WHEN 'joins the scene.' "
    "THEN 'leaves the scene.' ELSE 'joins the scene.' END WHERE author_name = 'Jude' "
    "AND kind = 'ruling'",
    "a slow post that is not stored": "DELETE FROM records_entry WHERE text LIKE 'writes.%'",
    "read mark has gone back": "UPDATE records_castmember SET read_until = 0",
    "reply t": "DELETE FROM records_reply",
    "took effect twice": "UPDATE records_reply SET body = body || ' ' || body",
    "newest hooks": "UPDATE records_profiletext SET text = 'older'",
    "what its history ends with": "UPDATE records_text SET revision = revision + 1",
    "The door is half open": "DELETE FROM records_playstate WHERE kind = 'exit'; "
    "INSERT INTO records_playstate (dream_id, kind, key, value) SELECT MIN(dream_id), 'exit', "
    """'x', '{"door": ["closed", "open"]}' FROM records_playstate""",
    "A wait is lost": "DELETE FROM records_entry WHERE text LIKE 'The hills echo%'",
    "A cue is half run": "DELETE FROM records_playstate WHERE kind = 'variables'",
    "But its carrier was": "UPDATE records_entry SET text = 'drops the lantern.' "
    "WHERE text = 'picks up the lantern.'",
    "its room's plan": "UPDATE records_fitting SET text = '' WHERE name = 'Hobbs'",
    "one whole picture": "UPDATE records_picture SET small = substr(small, 1, 20)",
    "half marked": "UPDATE records_sheetrecord SET data = json_set(data, '$.marks.harm', 9) "
    "WHERE rules = 'custom'",
    "Discord was sent": "DELETE FROM records_text WHERE kind = 'announcement'",
    "The phone was told": "UPDATE records_destination SET due_at = NULL; UPDATE records_page SET "
    "recipient_id = (SELECT character_id FROM records_characterrecord WHERE name = 'Moss')",
    "does not load": "UPDATE records_fight SET state = json_set(state, '$.round', 'x')",
    "it is in Round": "UPDATE records_fight SET state = json_set(state, '$.round', 99)",
    "whether it is over": "UPDATE records_fight SET is_over = 1",
    "has prompted": "UPDATE records_combatant SET prompted = prompted - 1",
    "its sheets have": "UPDATE records_sheetrecord SET data = json_set(data, '$.body.wounds', 1 + "
    "json_extract(data, '$.body.wounds')); UPDATE records_entry "
    "SET text = replace(replace(text, 'bleed', ''), 'spared', '')",
}


@pytest.fixture(scope="module")
def crashed(new_data):
    with Harness(new_data(), seed=1) as harness:
        harness.problems = dict(harness.crash() for _ in VICTIMS)
        harness.problems["afterwards"] = harness.play_on()
    return harness


def test_no_kill_loses_anything_and_play_goes_on(crashed):
    assert crashed.problems == {victims: [] for victims in (*VICTIMS, "afterwards")}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("complaint", DOCTORINGS)
def test_a_doctored_database_is_caught(crashed, tmp_path, complaint):
    data = shutil.copytree(
        crashed.server.data, tmp_path / "data", ignore=shutil.ignore_patterns("*.socket", "backups")
    )
    assert invariants.problems(data, crashed.bots.values(), crashed.outside) == []
    with closing(sqlite3.connect(data / "dreamhall.sqlite3")) as database:
        database.executescript(DOCTORINGS[complaint])
    assert complaint in "\n".join(invariants.problems(data, crashed.bots.values(), crashed.outside))
