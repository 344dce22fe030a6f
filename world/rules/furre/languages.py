"""Decides who can speak, follow, write and read each language."""

from world.rules.catalog import Catalog
from world.rules.furre import build
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import of_kind
from world.rules.furre.book.skills import Skill
from world.rules.furre.sheet import Sheet
from world.rules.parsing import find
from world.rules.results import Language, LanguageUse
from world.text.message import Refusal


def language(typed: str, catalog: Catalog = PRINTED) -> Language:
    found = catalog.of(Skill).exactly(typed)
    if found is None or found.kind == "skill":
        offered = of_kind("language", "script", catalog=catalog)
        found = find(typed, offered, "language", "rules languages")
    return Language(found.key, found.name)


def own_language(sheet: Sheet) -> Language:
    key = build.own_language(sheet) or sheet.base_language
    return Language(key, sheet.catalog.of(Skill)[key].name)


def _obstacle(sheet: Sheet, use: LanguageUse, key: str) -> Refusal | None:
    wanted = sheet.catalog.of(Skill)[key]
    is_written = use in ("write", "read")
    if wanted.kind == "script" and not is_written:
        return Refusal("{} is written, never spoken.", wanted.name)
    if use == "speak" and "mute" in sheet.traits:
        return Refusal("Your character is Mute. You can still `pose`, with signs or in writing.")
    if use == "understand" and "deaf" in sheet.traits:
        return Refusal("Your character is Deaf, and cannot follow speech.")
    if is_written and "illiterate" in sheet.traits:
        return Refusal("Your character is Illiterate, and cannot {}.", use)
    known = build.levels(sheet)
    if is_written and key not in known and f"{key}_script" in known:
        return Refusal("You know {} as a script only: name it as `{} script`.", *[wanted.name] * 2)
    if key not in known:
        return Refusal("Your character does not know {}. `sheet` lists what they do.", wanted.name)
    if is_written and wanted.kind == "language" and wanted.script not in known:
        script = sheet.catalog.of(Skill)[wanted.script].name
        return Refusal("{} is written in {}, which your character lacks.", wanted.name, script)
    return None


def can(sheet: Sheet, use: LanguageUse, key: str) -> bool:
    return _obstacle(sheet, use, key) is None


def require(sheet: Sheet, use: LanguageUse, key: str) -> None:
    if obstacle := _obstacle(sheet, use, key):
        raise obstacle
