"""What must be true of boards, stories, profiles, cues, items and the rest after any crash."""

import re
from collections import Counter, defaultdict

from tests.crash import load

_TEXTS = "SELECT {} FROM records_text WHERE kind = '{}'"
# What each of a deed's places holds. In one called "newest", a later deed replaces an earlier.
_PLACES = {
    "thread": _TEXTS.format("body", "thread"),
    "reply": "SELECT body FROM records_reply",
    "lore": "SELECT body FROM records_revision",
    "event": _TEXTS.format("title", "event"),
    "going": "SELECT title FROM records_text t JOIN records_textmark ON text_id = t.id "
    "JOIN records_characterrecord c USING (character_id) "
    f"WHERE is_going AND c.name = '{load.CHRONICLERS[1]}'",
    "announcement": _TEXTS.format("body", "announcement"),
    "house entry": "SELECT name FROM records_houseentry",
    "page": "SELECT text FROM records_page",
    "post": "SELECT text FROM records_entry WHERE kind IN ('cue', 'emit') "
    "AND text NOT LIKE 'The hills%'",
    "newest call": "SELECT text FROM records_call WHERE is_open",
    "newest story": "SELECT title FROM records_story",
    "newest chapter": "SELECT title FROM records_story s JOIN records_chapter ON story_id = s.id",
    "newest hooks": "SELECT text FROM records_profiletext",
    "newest outfit": "SELECT text FROM records_outfit",
    "newest relationship": "SELECT text FROM records_relationship",
    "roll": "SELECT text FROM records_entry WHERE kind = 'check'",
    "newest motto": "SELECT CAST(data AS text) FROM records_sheetrecord WHERE rules = 'custom'",
    "newest portrait": "SELECT description FROM records_picture",
    "newest NPC": "SELECT description FROM records_npc",
}
_LANTERN = re.compile(r"(picks up|drops|gives) the lantern(?: to (\w+))?\.")


def problems(db, entries, bots):
    play = defaultdict(dict)
    for row in db.rows("SELECT kind, key, value FROM records_playstate"):
        play[row.kind][row.key] = db.json(row.value)
    sides = [side["door"][1] for side in play["exit"].values()]
    if sides not in ([], ["open", "open"]):
        yield f"The door is half open: {play['exit']}"
    held = {
        place: Counter(load.TOKEN.findall(" ".join(text for (text,) in db.rows(sql))))
        for place, sql in _PLACES.items()
    }
    yield from _deeds(bots, held | {"newest door": Counter(sides[:1] or ["closed"])})
    yield from _texts(db)
    yield from _cues(db, entries, bots, play["variables"])
    yield from _lantern(db, entries, play["item"].get("lantern", {}))
    yield from _pictures(db)
    yield from _track(db, entries)
    npcs = "SELECT {} FROM records_{} WHERE name = 'Hobbs'"
    if db.rows(npcs.format("description", "npc")) != db.rows(npcs.format("text", "fitting")):
        yield "The NPC is not as its room's plan has it."


def _deeds(bots, held):
    for bot in bots:
        # For each "newest": the last value that was acknowledged, and any that were sent after it.
        possible = {}
        for deed, was_answered in bot.deeds_and_answers():
            times = held[deed.place][deed.value]
            if deed.place.startswith("newest"):
                if was_answered:
                    possible[deed.place] = []
                possible.get(deed.place, []).append(deed.value)
            elif was_answered and not times:
                yield f"{bot.name}'s {deed.place} {deed.value} was acknowledged, and is lost."
            elif times > 1:
                yield f"{bot.name}'s {deed.place} {deed.value} took effect twice."
        for place, values in possible.items():
            if not any(held[place][value] for value in values):
                yield f"{bot.name}'s {place} {values[0]} was acknowledged, and is lost."


def _texts(db):
    for text in db.rows(
        """SELECT kind, title FROM records_text t
        WHERE revision <> (SELECT COUNT(*) FROM records_revision WHERE text_id = t.id)
        OR NOT EXISTS (SELECT 1 FROM records_revision r
            WHERE text_id = t.id AND r.number = t.revision AND r.body = t.body)"""
    ):
        yield f"The {text.kind} {text.title} is not what its history ends with."


def _cues(db, entries, bots, variables):
    """Each toll is counted once, and has either echoed, once, or is still waiting to."""
    lines = [entry.text for entry in entries if entry.kind == "cue"]
    tolls, echoes = (
        Counter(line.split()[-1] for line in lines if verb in line) for verb in ("tolls", "echo")
    )
    [(waits,)] = db.rows("SELECT COUNT(*) FROM records_pausedcue")
    if echoes - tolls or tolls.total() != echoes.total() + waits:
        yield f"A wait is lost or repeated: {waits} are stored for {[*tolls - echoes]}."
    dreams = variables.get("0", {})
    theirs = sum(each.get("tolls", 0) for each in variables.values())
    counted = dreams.get("tolled", 0), theirs, dreams.get("echoed", 0)
    if counted != (due := (tolls.total(), tolls.total(), echoes.total())):
        yield f"A cue is half run: its variables are {counted}, and its lines make {due}."
    shown = {line for bot in bots for line in bot.shown if line.startswith("[Dream] ")}
    for line in shown - {f"[Dream] {line}" for line in lines}:
        yield f"A cue's line was shown, and is not stored: {line}"
    for cue in db.rows("SELECT key, failure FROM records_cuerecord WHERE is_off"):
        yield f"The cue {cue.key} has failed: {cue.failure}"


def _lantern(db, entries, place):
    """It passes from hand to hand with no gap, and is where the record leaves it."""
    carrier = None
    for entry in entries:
        if found := _LANTERN.fullmatch(entry.text):
            is_taken = found[1] == "picks up"
            if carrier != (None if is_taken else entry.author_name):
                yield f"{entry.author_name} {entry.text} But its carrier was {carrier}."
            carrier = entry.author_name if is_taken else found[2]
    names = dict(db.rows("SELECT character_id, name FROM records_characterrecord"))
    if (stored := names.get(place.get("carrier"))) != carrier:
        yield f"The lantern is with {stored}, and the record leaves it with {carrier}."


def _pictures(db):
    """A WebP file begins with its own length."""
    rows = db.rows('SELECT small, "full" FROM records_picture')
    if len(rows) != 1 or any(int.from_bytes(i[4:8], "little") + 8 != len(i) for i in rows[0]):
        yield f"The portrait is not one whole picture: there are {len(rows)}."


def _track(db, entries):
    told = re.findall(r"Harm \(now (\d) of", " ".join(entry.text for entry in entries))
    [(data,)] = db.rows(
        "SELECT data FROM records_sheetrecord JOIN records_characterrecord USING (character_id) "
        f"WHERE name = '{load.IMPROVISERS[0]}'"
    )
    if (marked := db.json(data).get("marks", {}).get("harm", 0)) != int(told[-1]):
        yield f"A track is half marked: it is at {marked}, and its record leaves it at {told[-1]}."
