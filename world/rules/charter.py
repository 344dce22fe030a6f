"""Defines a Charter's terms, parses changes to them, and explains them in words."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from world.text.clean import one_line, prose
from world.text.message import Refusal
from world.text.names import name_key, unquote
from world.text.wording import count, duration, series

KINDS = {"social": "Social", "persona": "Persona Play", "roleplay": "Roleplay", "adult": "Adult"}
# What `Terms.rules` holds in place of a rule system's key.
NO_RULES = "none"
OOC_WINDOW = timedelta(minutes=10)
# How long a live fight waits for a defender's pose, where it does.
POSE_WAIT = timedelta(minutes=10)
_MOST_OOC = 50
_SHORT_TEXT_LIMIT = 400

_COOL = {
    1: "Nobody dies. A character whom the dice would kill is only knocked out.",
    2: "Your character dies only if you say yes to it. Otherwise they are knocked out.",
    3: "The dice can kill your character, in this Continuity only, without your say.",
}
_PLAY = {
    "persona": "Persona Play. A pose that presumes your cooperation need not have happened to "
    "you: answer it with veto.",
    "strict": "Strict Roleplay. What happens IC has happened, and whoever is in an IC room is "
    "there in the story.",
}
_AWAITED = f"After a blow, a fight waits up to {duration(POSE_WAIT)} for the defender's pose."


class Terms(Struct, frozen=True):
    kind: str = "roleplay"
    rules: str = NO_RULES
    cool: int = 1
    play: str = "persona"
    # OOC remarks allowed to each player in OOC_WINDOW, in an IC room. None is no limit.
    ooc: int | None = None
    fights_need_consent: bool = True
    theft_needs_consent: bool = True
    needs_judge: bool = False
    injury_needs_consent: bool = True
    captivity_needs_consent: bool = True
    names: str = "open"
    sheets: str = "private"
    sheets_need_approval: bool = False
    # What the rule system lets a Group choose.
    options: dict[str, str] = {}
    reading: str = ""
    themes: str = ""
    language: str = ""
    rating: str = ""
    text: str = ""
    awaits_outcomes: bool = False

    @property
    def is_adult(self) -> bool:
        return self.kind == "adult"


def cool_in_force(group_level: int, accepted_level: int | None) -> int:
    """A harsher level never binds someone who has not accepted it."""
    return min(group_level, accepted_level or 1)


def explain_cool(level: int) -> str:
    return f"Cool {level}. {_COOL[level]}"


class _Term(NamedTuple):
    field: str
    choices: dict[str, object] | None = None


def _as_they_are(*words: str) -> dict[str, object]:
    return {word: word for word in words}


_CONSENT: dict[str, object] = {"consent": True, "free": False}
_YES_NO: dict[str, object] = {"yes": True, "no": False}
_TERMS = {
    "kind": _Term("kind", _as_they_are(*KINDS)),
    "rules": _Term("rules"),
    "cool": _Term("cool", {"1": 1, "2": 2, "3": 3}),
    "play": _Term("play", _as_they_are(*_PLAY)),
    "ooc": _Term("ooc", {"free": None, "limited": 3, "none": 0}),
    "fights": _Term("fights_need_consent", _CONSENT),
    "outcomes": _Term("awaits_outcomes", {"optional": False, "awaited": True}),
    "theft": _Term("theft_needs_consent", _CONSENT),
    "injury": _Term("injury_needs_consent", _CONSENT),
    "captivity": _Term("captivity_needs_consent", _CONSENT),
    "judge": _Term("needs_judge", _YES_NO),
    "names": _Term("names", _as_they_are("open", "introduced")),
    "sheets": _Term("sheets", _as_they_are("public", "private")),
    "approval": _Term("sheets_need_approval", _YES_NO),
    "reading": _Term("reading"),
    "themes": _Term("themes"),
    "language": _Term("language"),
    "rating": _Term("rating"),
    "text": _Term("text"),
}
# How a Group is run, set by the same command but not put to its members.
ADMINISTRATION = ("admit", "continuity")
_SYNONYMS = {"personaplay": "persona", "on": "yes", "off": "no"}
_ANY_KEY = re.compile(r"(?:^|\s)([A-Za-z_]+)\s*=")


def split_settings(typed: str) -> tuple[str, dict[str, str]]:
    """Split "NAME a=1 b=two words" into the name and its settings. `text=` takes all the rest."""
    keys = list(_settings_in(typed))
    ends = [match.start() for match in keys[1:]] + [len(typed)]
    settings = {
        match[1].lower(): typed[match.end() : end].strip()
        for match, end in zip(keys, ends, strict=False)
    }
    return typed[: keys[0].start() if keys else None].strip(), settings


def _settings_in(typed: str) -> Iterator[re.Match[str]]:
    for match in _ANY_KEY.finditer(typed):
        key = match[1].lower()
        if key not in (*_TERMS, *ADMINISTRATION):
            known = series([*_TERMS, *ADMINISTRATION])
            raise Refusal('A Group has no setting "{}". It has {}.', key[:30], known)
        yield match
        if key == "text":
            return


def choose(key: str, typed: str, choices: dict[str, object]) -> object:
    word = name_key(typed)
    word = _SYNONYMS.get(word, word)
    if word in choices:
        return choices[word]
    if key == "ooc" and re.fullmatch("[0-9]{1,2}", typed) and int(typed) <= _MOST_OOC:
        return int(typed)
    allowed = [*choices, f"a number up to {_MOST_OOC}"] if key == "ooc" else choices
    raise Refusal("`{}` is {}. Nothing was changed.", key, series(allowed, "or"))


def _choose_rules(typed: str, rule_names: Mapping[str, str]) -> object:
    """By its key, or by its name."""
    keys = {name_key(name): key for key, name in rule_names.items()}
    chosen = typed if name_key(typed) in rule_names else keys.get(name_key(typed), typed)
    return choose("rules", chosen, _as_they_are(NO_RULES, *rule_names))


def amend_terms(terms: Terms, settings: dict[str, str], rule_names: Mapping[str, str]) -> Terms:
    """`rule_names` has the name of each rule system that can be chosen, by its key."""
    changes = {}
    for key, typed in settings.items():
        field, choices = _TERMS[key]
        if choices:
            changes[field] = choose(key, typed, choices)
        elif key == "rules":
            changes[field] = _choose_rules(typed, rule_names)
        elif key == "text":
            changes[field] = prose(typed)
        else:
            changes[field] = one_line(unquote(typed), _SHORT_TEXT_LIMIT)
    amended = replace(terms, **changes)
    if amended.rules != terms.rules:
        amended = replace(amended, options={})
    if terms.is_adult and not amended.is_adult:
        raise Refusal("An Adult Group stays one, since its logs and channels were written as such.")
    if amended.rating and not amended.is_adult:
        raise Refusal("Only an Adult Group sets a rating. Everything else is PG-13.")
    return amended


def _by_consent(is_needed: bool) -> str:
    return "Only with the player's consent." if is_needed else "May happen without consent."


def _ooc_talk(most: int | None) -> str:
    if most is None:
        return "Not limited."
    if most == 0:
        return "None in IC rooms. Use page."
    return f"In IC rooms, {count(most, 'remark')} each in {duration(OOC_WINDOW)}."


def _sheets(terms: Terms) -> str:
    seen = "Private, but for GMs."
    if terms.sheets == "public":
        seen = "Others see your Attributes and skills, but never a secret nature."
    return seen + " A GM approves each." * terms.sheets_need_approval


def explain_terms(terms: Terms, rules_name: str) -> list[tuple[str, str]]:
    """Each term but the free text, as a label and plain words."""
    has_rules = terms.rules != NO_RULES
    judge = "A GM must be present for a fight or a theft." if terms.needs_judge else "Not needed."
    rows = [
        ("Rules:", rules_name if rules_name.endswith((".", "!", "?")) else f"{rules_name}."),
        ("Play:", _PLAY[terms.play]),
        ("Death:", explain_cool(terms.cool)),
        ("Rating:", terms.rating or ("Adults only." if terms.is_adult else "PG-13.")),
        ("Themes:", terms.themes),
        ("Language:", terms.language),
        ("Reading:", terms.reading),
        ("OOC talk:", _ooc_talk(terms.ooc)),
        ("Fights:", _by_consent(terms.fights_need_consent)),
        ("Outcomes:", _AWAITED * (terms.awaits_outcomes and has_rules)),
        ("Theft:", _by_consent(terms.theft_needs_consent)),
        ("Injury:", _by_consent(terms.injury_needs_consent)),
        ("Captivity:", _by_consent(terms.captivity_needs_consent)),
        (
            "Names:",
            "Strangers go by a short description until introduced." * (terms.names != "open"),
        ),
        ("Sheets:", _sheets(terms) * has_rules),
        *((f"{name.capitalize()}:", value) for name, value in terms.options.items()),
        ("Judge:", judge if has_rules or terms.needs_judge else ""),
    ]
    return [row for row in rows if row[1]]
