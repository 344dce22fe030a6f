"""Serves the sheet builder.

It takes the same steps as the `sheet` commands, and knows no rules itself.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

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
from world.rules.forms import SheetForm
from world.sheets import creation
from world.sheets.sheets import OpenSheet, today_in
from world.text.clean import clean
from world.text.message import Paragraph, Refusal, Span

_HANDLING = ("sell", "wield", "wear", "remove")
_LONGEST_VALUE = 100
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
    text = "".join(_COMMAND if span.style == "command" else span.text for span in spans)
    first, *others = _SENTENCE_END.split(text)
    sentences = (_FROM_THE_COMMAND_ON.sub(".", first), *others)
    kept = " ".join(sentence for sentence in sentences if _COMMAND not in sentence)
    return kept or "".join(span.text for span in spans)


def _problems(group: Group, sheet: Any) -> list[str]:
    found = rule_systems.of(group).sheets.problems(sheet, group.terms.options)
    return [_without_commands(one.spans) for one in found if isinstance(one, Paragraph)]


def _fill_in(opened: OpenSheet, filled: Mapping[str, str]) -> None:
    system, options, sheet = opened.system, opened.group.terms.options, opened.sheet
    for step in system.form(sheet, options).steps(filled) if system.form else ():
        sheet = system.sheets.edit(sheet, step, options).sheet
    verb, _, thing = filled.get("do", "").partition(" ")
    if verb == "buy":
        sheet = system.gear.buy(sheet, filled.get("ware", "")).sheet
    elif verb in _HANDLING:
        sheet = getattr(system.gear, verb)(sheet, thing).sheet
    opened.save(sheet)


def _act(character_id: int, group_id: int, filled: Mapping[str, str]) -> None:
    opened = creation.draft_from_afar(lookup.character(character_id), lookup.group(group_id))
    verb, _, name = filled.get("do", "").partition(" ")
    if verb == "ready-made":
        creation.replace_draft(opened, name)
    elif verb == "restart":
        opened.save(opened.system.sheets.blank(opened.group.terms.options))
    else:
        _fill_in(opened, filled)


def _finish(character_id: int, group_id: int) -> None:
    opened = creation.draft_from_afar(lookup.character(character_id), lookup.group(group_id))
    if problems := _problems(opened.group, opened.sheet):
        raise Refusal("Your choices are saved, but the sheet is not ready. {}", " ".join(problems))
    creation.finish_draft(opened)


def _sections(form: SheetForm, filled: Mapping[str, str] | None) -> Iterator[object]:
    """Each field goes with its value: the stored one or, after a refusal, the one that was sent."""
    for section in form.sections:
        clusters = []
        for cluster in section.clusters:
            fields = [
                (one, one.value if filled is None else filled.get(one.key, ""))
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
        "sections": list(_sections(form, filled)),
        "problems": _problems(group, sheet),
        "needs_approval": group.terms.sheets_need_approval or system.sheets.approval_reasons(sheet),
    }


def _submit(
    request: HttpRequest, character_id: int, group_id: int, filled: Mapping[str, str]
) -> str:
    """Gives the part of the page to go back to. A refusal to finish leaves the choices saved."""
    in_game(partial(_act, character_id, group_id, filled))
    verb, _, section = filled.get("do", "").partition(" ")
    if verb == "finish":
        try:
            in_game(partial(_finish, character_id, group_id))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    if verb in ("buy", *_HANDLING):
        return "#gear"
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
    filled, problem = None, ""
    if request.method == "POST":
        filled = {key: clean(request.POST.get(key, "")[:_LONGEST_VALUE]) for key in request.POST}
        try:
            part = _submit(request, character.pk, group.pk, filled)
        except Refusal as refusal:
            problem = _without_commands(refusal.notice.spans)
        else:
            return redirect(request.get_full_path() + part)
    context = {
        "character": character,
        "group": group,
        "system": rule_systems.of(group),
        "problem": problem,
    }
    context |= _contents(character, group, filled)
    return render(request, "sheet.html", context, status=400 if problem else 200)
