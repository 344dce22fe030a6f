"""Serves the sheet builder.

It takes the same steps as the `sheet` commands, and knows no rules itself.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from web import drawing, pages
from web.handover import in_game
from web.logins import Visitor
from web.views.places import visible_groups
from web.views.reference import Shelf
from world.core import lookup, rule_systems
from world.records.models import CharacterRecord, Group
from world.rules.forms import Owned, SheetForm
from world.rules.results import Change
from world.sheets import creation
from world.sheets.sheets import OpenSheet, today_in
from world.text.clean import clean
from world.text.message import Notice, Paragraph, Refusal, Span

_HANDLING = ("wield", "wear", "remove")
_LONGEST_VALUE = 2_000
_COMMAND = "\0"
_SENTENCE_END = re.compile(r"(?<=\.)\s+")
_FROM_THE_COMMAND_ON = re.compile(rf"[,:][^,:]*{_COMMAND}.*")


def _groups_of(request: HttpRequest, character: CharacterRecord) -> QuerySet[Group]:
    joined = character.memberships.filter(accepted_version__isnull=False).values("group")
    return visible_groups(request).filter(
        pk__in=joined, charter__rules__in=list(rule_systems.installed())
    )


def listing(request: HttpRequest, character: CharacterRecord) -> Iterator[tuple[Group, str]]:
    """Each Group in which the character could have a sheet, and how far that has got."""
    records = {(one.group_id, one.rules): one for one in character.sheets.all()}
    for group in _groups_of(request, character):
        system, record = rule_systems.of(group), records.get((group.pk, group.terms.rules))
        if record is None:
            yield group, "not begun"
        elif record.submitted is not None:
            yield group, "with the GMs"
        else:
            yield (
                group,
                "finished"
                if system.sheets.is_finished(system.sheets.load(record.data))
                else "a draft",
            )


def _without_commands(spans: Iterable[Span]) -> str:
    """The rules end each complaint with what to type, and here there is nothing to type."""
    spans = [Span(span.text) if span.text == "sell" else span for span in spans]
    text = "".join(_COMMAND if span.style == "command" else span.text for span in spans)
    sentences = (
        _FROM_THE_COMMAND_ON.sub(".", sentence) if not place or " sell " in sentence else sentence
        for place, sentence in enumerate(_SENTENCE_END.split(text))
    )
    kept = " ".join(sentence for sentence in sentences if _COMMAND not in sentence)
    return kept or "".join(span.text for span in spans)


def _problems(group: Group, sheet: Any) -> list[str]:
    found = rule_systems.of(group).sheets.problems(sheet, group.terms.options)
    return [_without_commands(one.spans) for one in found if isinstance(one, Paragraph)]


def _was(filled: Mapping[str, str]) -> dict[str, str] | None:
    """The choices that the page held when it was served."""
    try:
        return msgspec.json.decode(filled.get("was", ""), type=dict[str, str])
    except msgspec.DecodeError:
        return None


def _warnings(change: Change[Any]) -> list[str]:
    """They follow the receipt."""
    return [_without_commands(one.spans) for one in change.blocks[1:] if isinstance(one, Notice)]


def _equip_new(opened: OpenSheet, before: Any, sheet: Any) -> Any:
    """Puts on what was just bought, unless that would put something else away."""
    system = opened.system

    def owned(one: Any) -> set[Owned]:
        return set(system.form(one, opened.group.terms.options).owned if system.form else ())

    had = owned(before)
    for thing in owned(sheet) - had:
        if thing.verb in ("wield", "wear"):
            with suppress(Refusal):
                equipped = getattr(system.gear, thing.verb)(sheet, thing.name).sheet
                if {one for one in had if one.verb == "remove"} <= owned(equipped):
                    sheet = equipped
    return sheet


def _fill_in(opened: OpenSheet, filled: Mapping[str, str]) -> list[str]:
    system, options, sheet = opened.system, opened.group.terms.options, opened.sheet
    for step in system.form(sheet, options).steps(filled, _was(filled)) if system.form else ():
        sheet = system.sheets.edit(sheet, step, options).sheet
    verb, _, thing = filled.get("do", "").partition(" ")
    change = Change(sheet, ())
    if verb == "buy":
        change = system.gear.buy(sheet, filled.get("ware", ""))
    elif verb in _HANDLING:
        change = getattr(system.gear, verb)(sheet, thing)
    opened.save(_equip_new(opened, sheet, change.sheet) if verb == "buy" else change.sheet)
    return _warnings(change)


def _act(character_id: int, group_id: int, filled: Mapping[str, str]) -> list[str]:
    """Gives any warnings."""
    opened = creation.draft_from_afar(lookup.character(character_id), lookup.group(group_id))
    verb, _, name = filled.get("do", "").partition(" ")
    if verb == "ready-made":
        creation.replace_draft(opened, name)
    elif verb == "restart":
        opened.save(opened.system.sheets.blank(opened.group.terms.options))
    else:
        return _fill_in(opened, filled)
    return []


def _sell(character_id: int, group_id: int, thing: str) -> None:
    opened = creation.draft_from_afar(lookup.character(character_id), lookup.group(group_id))
    opened.save(opened.system.gear.sell(opened.sheet, thing).sheet)


def _finish(character_id: int, group_id: int) -> None:
    opened = creation.draft_from_afar(lookup.character(character_id), lookup.group(group_id))
    if problems := _problems(opened.group, opened.sheet):
        raise Refusal("Your choices are saved, but the sheet is not ready. {}", " ".join(problems))
    creation.finish_draft(opened)


def _sections(form: SheetForm, filled: Mapping[str, str] | None) -> Iterator[object]:
    """Each field goes with its value: the stored one or, after a refusal, the one that was sent."""
    was = _was(filled or {})
    for section in form.sections:
        clusters = []
        for cluster in section.clusters:
            fields = [
                (one, one.value if filled is None else one.filled_in(filled, was))
                for one in cluster.fields
            ]
            chosen = [field.label for field, value in fields if value]
            clusters.append((cluster.title, chosen, fields))
        yield section, clusters


def _builder(group: Group, sheet: Any, filled: Mapping[str, str] | None) -> dict[str, object]:
    system, options = rule_systems.of(group), group.terms.options
    if system.form is None:
        return {}
    form = system.form(sheet, options)
    return {
        "form": form,
        "was": msgspec.json.encode({f.key: f.value for f in form.fields() if f.value}).decode(),
        "sections": list(_sections(form, filled)),
        "problems": _problems(group, sheet),
        "needs_approval": group.terms.sheets_need_approval or system.sheets.approval_reasons(sheet),
    }


def _submit(
    request: HttpRequest, character_id: int, group_id: int, filled: Mapping[str, str]
) -> str:
    """Gives the part of the page to go back to. A refusal to finish leaves the choices saved."""
    warnings = in_game(partial(_act, character_id, group_id, filled))
    for warning in warnings:
        messages.warning(request, warning)
    verb, _, section = filled.get("do", "").partition(" ")
    if verb == "finish":
        try:
            in_game(partial(_finish, character_id, group_id))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if verb in ("buy", "sell", *_HANDLING):
        return "" if warnings else "#gear"
    return f"#{section}" if verb == "save" and section.isalpha() else ""


def _contents(
    character: CharacterRecord, group: Group, filled: Mapping[str, str] | None
) -> dict[str, object]:
    system = rule_systems.of(group)
    record = character.sheets.filter(group=group, rules=system.key).first()
    if record is None:
        return _builder(group, system.sheets.blank(group.terms.options), filled)
    current = system.sheets.load(record.submitted or record.data)
    if not system.sheets.is_finished(current):
        return _builder(group, current, filled)
    _, *shown = system.sheets.show(system.health.rest(current, today_in(group)), character.name)
    return {
        "shown": drawing.blocks(shown, Shelf(system, group).page_for),
        "is_waiting": record.submitted is not None,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@pages.for_players
def sheet(request: HttpRequest, visitor: Visitor, name: str, group_name: str) -> HttpResponse:
    character = pages.own_character(visitor, name)
    group = get_object_or_404(_groups_of(request, character), key=pages.group_key(group_name))
    filled, problem, asking = None, "", ""
    if request.method == "POST":
        filled = {key: clean(request.POST.get(key, "")[:_LONGEST_VALUE]) for key in request.POST}
        filled["was"] = request.POST.get("was", "")
        verb, _, rest = filled.get("do", "").partition(" ")
        outcome = "Nothing was saved."
        try:
            if verb == "sell":
                # It stands alone, since the other choices may need the coins of several sales.
                in_game(partial(_sell, character.pk, group.pk, rest))
                outcome = "That is sold, but your other choices are not saved yet."
            if verb != "ask":
                part = _submit(request, character.pk, group.pk, filled)
                return redirect(request.get_full_path() + part)
            asking = rest
        except Refusal as refusal:
            problem = f"{outcome} {_without_commands(refusal.notice.spans)}"
    context = {
        "character": character,
        "group": group,
        "system": rule_systems.of(group),
        "problem": problem,
        "asking": asking,
        "address": request.get_full_path(),
    }
    context |= _contents(character, group, filled)
    return render(request, "sheet.html", context, status=400 if problem else 200)
