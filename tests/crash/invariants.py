"""What must be true of the database after any crash. Each check yields what it finds wrong."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date

from tests.crash import load, pastime_invariants, slow_invariants, stored
from tests.crash.bots import BREAK
from world.rules.fighting import Fighter, Table
from world.rules.furre import FURRE
from world.rules.furre.fight import FURRE_FIGHTS
from world.rules.furryfaire import FURRYFAIRE
from world.rules.furryfaire.fight import FURRYFAIRE_FIGHTS

_SYSTEMS = {"furre": (FURRE, FURRE_FIGHTS), "furryfaire": (FURRYFAIRE, FURRYFAIRE_FIGHTS)}
_RESULTS = ("roll", "check", "gear", "fight", "health", "timestop")
_POST_OPENINGS = (*(f"[{kind.title()}] " for kind in _RESULTS), *(f"{n} " for n in load.NAMES))
_TRADE = re.compile(r"(buys|sells|gives) (?:a Club|(\d+) coins)(?: to (\w+))?\.")
_DAMAGE = re.compile(r"for (\d+) damage|(\d+) Wounds?\b")
# From the book's price list; a shop pays half.
_CLUB_PRICE = 20
_GUARDS_HEALTH = 12


def problems(data, bots, outside):
    """The bots must be at rest, so that all they have seen is from before this call."""
    shown = {bot.name: bot.shown for bot in bots}
    received = outside.received()
    with stored.opened(data) as db:
        entries = db.rows("SELECT room_id, author_name, kind, text FROM records_entry ORDER BY id")
        return [
            *_integrity(db),
            *_posts(entries, shown),
            *_word_index(db),
            *_pages(db, shown),
            *_lines(db, entries, bots),
            *_dreams(db, shown[load.BUILDER]),
            *_trades(db, entries),
            *_fights(db, entries),
            *slow_invariants.problems(db, shown),
            *pastime_invariants.problems(db, entries, bots),
            *outside.problems(db, received),
        ]


def _integrity(db):
    """PostgreSQL is not killed, and enforces its keys itself."""
    if db.is_sqlite:
        if (found := db.rows("PRAGMA integrity_check")) != [("ok",)]:
            yield f"The file is damaged: {found[:3]}"
        for row in db.rows("PRAGMA foreign_key_check"):
            yield f"A row of {row.table} points to nothing."


def _word_index(db):
    """Up to its mark, it has each post of a scene that is not waiting to be looked at again."""
    due = db.rows(
        "SELECT id FROM records_entry, derived_entry_words_state WHERE id <= mark "
        "AND scene_id IS NOT NULL AND NOT is_struck AND kind <> 'typo'"
    )
    filed = db.rows(f"SELECT rowid & {2**36 - 1} FROM derived_entry_words")
    stale = db.rows("SELECT id FROM derived_entry_words_stale")
    if wrong := (set(due) ^ set(filed)) - set(stale):
        yield f"The word index is wrong about entries {sorted(pk for (pk,) in wrong)[:5]}."


def _as_shown(entry):
    words = f"{entry.author_name} {entry.text}".strip()
    return f"[{entry.kind.title()}] {words}" if entry.kind in _RESULTS else words


def _live_and_repeated(lines):
    live, repeated, is_catching_up = [], [], False
    for line in lines:
        if line == BREAK or line.startswith(("== ", "-- ")):
            is_catching_up = line == "== While you were away =="
        elif line.startswith(_POST_OPENINGS):
            (repeated if is_catching_up else live).append(line)
    return live, repeated


def _posts(entries, shown):
    """What a bot saw live is in its room's record, as often and in the same order."""
    for pair in load.PAIRS:
        room = next(entry.room_id for entry in entries if entry.author_name == pair[0])
        record = [_as_shown(entry) for entry in entries if entry.room_id == room]
        for name in pair:
            live, repeated = _live_and_repeated(shown[name])
            rest = iter(record)
            lost = next((line for line in live if line not in rest), None)
            for line in {*filter(None, [lost]), *(set(repeated) - set(record))}:
                yield f"{name} was shown a post that is not stored: {line[-100:]}"
    texts = (entry.text for entry in entries if entry.kind != "cue")
    written = Counter(load.TOKEN.findall(" ".join(texts)))
    yield from (f"The post {token} is stored twice." for token, n in written.items() if n > 1)


def _pages(db, shown):
    copies, addressed = defaultdict(list), {}
    for page in db.rows(
        "SELECT text, addressed_to, name FROM records_page "
        "JOIN records_characterrecord ON recipient_id = character_id"
    ):
        copies[page.text].append(page.name)
        addressed[page.text] = db.json(page.addressed_to)
    for text, names in copies.items():
        if sorted(names) != sorted(addressed[text]):
            yield f"The page {text} to {addressed[text]} is stored for {names}."
    for name, lines in shown.items():
        for line in lines:
            if line.startswith("[OOC page") and line.rpartition(" ")[2] not in copies:
                yield f"{name} was shown a page that is not stored: {line}"


def _lines(db, entries, bots):
    """A connection that outlives the game's process loses no line, unless it is told so."""
    written = (*entries, *db.rows("SELECT text FROM records_page"))
    tokens = {token for row in written for token in load.TOKEN.findall(row.text)}
    for bot in bots:
        for line in bot.taken:
            if line.startswith(("page ", "roll ")) and load.TOKEN.search(line)[0] not in tokens:
                yield f"A line of {bot.name}'s was dropped without a word: {line}"


def _dreams(db, lines):
    dreams = db.rows(
        """SELECT name, entry_id,
        (SELECT COUNT(*) FROM records_roomrecord r WHERE r.dream_id = d.dream_id) AS rooms,
        (SELECT COUNT(*) FROM records_buildstep s WHERE s.dream_id = d.dream_id) AS steps,
        (SELECT COUNT(*) FROM records_exit e JOIN records_roomrecord r ON e.room_id = r.room_id
         WHERE r.dream_id = d.dream_id) AS exits,
        (SELECT COUNT(*) FROM records_thing t JOIN records_roomrecord r ON t.room_id = r.room_id
         WHERE r.dream_id = d.dream_id) AS props
        FROM records_dreamrecord d WHERE name LIKE 'Import %'"""
    )
    for dream in dreams:
        rooms = load.IMPORTED_ROOMS + dream.steps
        whole = (rooms, 2 * (rooms - 1), load.IMPORTED_ROOMS)
        if dream.entry_id is None or (dream.rooms, dream.exits, dream.props) != whole:
            yield f"A Dream is half made: {dream}"
    dug = db.rows("SELECT name FROM records_roomrecord WHERE name LIKE 'Dug %'")
    built = Counter(load.TOKEN.search(row.name)[0] for row in (*dreams, *dug))
    yield from (f"{token} was built twice." for token, n in built.items() if n > 1)
    for token in re.findall(r"(?:-- Import|You dig Dug) (t\d+x)", "\n".join(lines)):
        if token not in built:
            yield f"{load.BUILDER} was shown {token} built, and it is not stored."
    for orphan in db.rows(
        """SELECT id FROM objects_objectdb WHERE id NOT IN (SELECT room_id FROM records_roomrecord
        UNION SELECT dream_id FROM records_dreamrecord
        UNION SELECT character_id FROM records_characterrecord)"""
    ):
        yield f"Object {orphan.id} is half made: it has no record."


def _sheets(db):
    rows = db.rows(
        "SELECT name, rules, data FROM records_sheetrecord "
        "JOIN records_characterrecord USING (character_id) WHERE rules <> 'custom'"
    )
    return {row.name: _SYSTEMS[row.rules][0].load(db.json(row.data)) for row in rows}


def _trades(db, entries):
    """Each trader holds exactly what the record of their trades adds up to."""
    coins, clubs = dict.fromkeys(load.TRADERS, load.PURSE), dict.fromkeys(load.TRADERS, 0)
    for entry in entries:
        if entry.kind != "gear" or (name := entry.author_name) not in load.TRADERS:
            continue
        verb, amount, receiver = _TRADE.fullmatch(entry.text).groups()
        if verb == "gives":
            holding = coins if amount else clubs
            holding[name] -= int(amount or 1)
            holding[receiver] += int(amount or 1)
        else:
            coins[name] += -_CLUB_PRICE if verb == "buys" else _CLUB_PRICE // 2
            clubs[name] += 1 if verb == "buys" else -1
    sheets = _sheets(db)
    for name in load.TRADERS:
        sheet = sheets[name]
        held = sheet.coins, sum(item.count for item in sheet.items if item.key == "club")
        if held != (due := (coins[name], clubs[name])):
            yield f"A trade is half made: {name} has {held} coins and Clubs, and is due {due}."


def _fights(db, entries):
    stories = defaultdict(list)
    for entry in entries:
        if entry.text.startswith("starts a fight"):
            stories[entry.room_id].append([])
        if entry.kind in ("fight", "health") and stories[entry.room_id]:
            stories[entry.room_id][-1].append(entry.text)
    fights = db.rows("SELECT id, room_id, rules, state, is_over FROM records_fight ORDER BY id")
    if Counter(fight.room_id for fight in fights) != {r: len(s) for r, s in stories.items() if s}:
        yield "The fights that are stored are not those that the record tells of."
        return
    for fight in fights:
        for problem in _fight(db, fight, "\n".join(stories[fight.room_id].pop(0))):
            yield f"Fight {fight.id} has a half-made Turn: {problem}"


def _waits(rules, state, fighters, away):
    table = Table(tuple(replace(one, is_shielded=one.id == away) for one in fighters), date.min)
    return {wait.fighter: wait.serial for wait in rules.waits(state, table)}


def _fight(db, fight, story):
    rules = _SYSTEMS[fight.rules][1]
    try:
        state = rules.load(db.json(fight.state))
    except ValueError as error:
        yield f"its state does not load ({error})."
        return
    if bool(fight.is_over) != ("The fight is over." in story):
        yield "its record and its row differ on whether it is over."
    told = [int(number) for number in re.findall(r"^Round (\d+)", story, re.MULTILINE)]
    if told != list(range(1, state.round + 1)):
        yield f"it is in Round {state.round}, and its record has {told}."
    if fight.is_over:
        return
    seats = db.rows(
        "SELECT character_id AS id, name, side, prompted FROM records_combatant "
        "JOIN records_characterrecord USING (character_id) "
        f"WHERE fight_id = {fight.id} AND NOT has_left"
    )
    if len(seats) != 2:
        yield f"it has {len(seats)} fighters."
        return
    sheets = _sheets(db)
    fighters = tuple(Fighter(one.id, one.name, one.side, sheets[one.name]) for one in seats)
    # Whom it waits on turns on whose link was down when it last prompted.
    waits = [_waits(rules, state, fighters, away) for away in (None, *(one.id for one in seats))]
    prompted = {one.id: one.prompted for one in seats if one.prompted is not None}
    if not prompted or prompted not in waits:
        yield f"it waits on {waits}, and has prompted {seats}."
    dealt = sum(int(furre or faire) for furre, faire in _DAMAGE.findall(story))
    wounds = sum(each := [fighter.sheet.body.wounds for fighter in fighters])
    # Bleeding adds wounds between blows, and being spared takes some away.
    # In FurryFaire, Health stops at 0, so the blow that takes the last of it may deal more.
    is_capped = fight.rules == "furryfaire" and wounds < dealt and _GUARDS_HEALTH in each
    if wounds != dealt and not is_capped and not re.search("bleed|spared", story):
        yield f"its record deals {dealt} damage, and its sheets have {wounds}."
