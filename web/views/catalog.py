"""Serves a Group's catalog: its lists, the forms for its entries, and its file."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from web import group_pages, pages
from web.group_pages import Deed
from web.handover import heavy_work, in_game
from web.logins import Visitor
from web.views.places import visible_groups
from world.catalog import editing, reading, storing
from world.catalog.reading import View
from world.core import lookup, membership, rule_systems
from world.core.protocols import Character
from world.records.models import Group, HouseEntry
from world.rules.catalog import files
from world.rules.catalog.fields import REQUIRED, Choice, Field, Link, Switch
from world.rules.catalog.kinds import Entry, Kind
from world.text.clean import check_length
from world.text.message import Notice, Refusal

_has_forms = require_http_methods(["GET", "HEAD", "POST"])


def _view(me: Character, group: Group) -> View:
    if not reading.may_read(me, group):
        raise Refusal("Only the members of {} can see its catalog.", group.name)
    return View(me, group)


def _overview(me: Character, group: Group) -> dict[str, object]:
    view = _view(me, group)
    by_kind = ((kind, view.entries(kind)) for kind in view.kinds)
    return {
        "rules": view.system.name,
        "kinds": [
            (kind, len(entries), sum(map(view.is_house, entries)))
            for kind, entries in by_kind
            if entries or view.is_gm
        ],
        "is_gm": view.is_gm,
        "may_change": view.is_gm and not group.closed_at,
        "presets": list(view.catalog.book.presets),
    }


def _typed(request: HttpRequest, field: str) -> str:
    check_length(len(request.POST.get(field, "")))
    return pages.writing(request, field).strip()


def _take_preset(me: Character, group: Group, request: HttpRequest) -> Notice:
    return editing.take_preset(me, group, _typed(request, "preset"))


@_has_forms
@pages.for_players
def overview(request: HttpRequest, visitor: Visitor, name: str) -> HttpResponse:
    deeds = {"preset": _take_preset}
    return group_pages.serve(request, visitor, name, "groups/catalog.html", _overview, deeds)


def _entry(view: View, kind: Kind, key: str) -> Entry:
    for entry in view.entries(kind):
        if entry.key == key:
            return entry
    raise Refusal("That entry is no longer in the catalog.")


def _form_fields(kind: Kind) -> list[Field]:
    """A sheet that was saved from play is not for editing by hand."""
    return [field for field in kind.open_fields.values() if field.name != "saved"]


def _choices(view: View, field: Field, value: str) -> list[str]:
    """None for a field that is typed."""
    match field:
        case Switch():
            choices = ["yes", "no"]
        case Choice():
            choices = list(field.choices)
        case Link():
            choices = [entry.name for entry in view.entries(*view.kinds_called(field.to))]
        case _:
            return []
    blank = [""] * (field.default is not REQUIRED or not value)
    return list(dict.fromkeys([*blank, *choices, value]))


def _form(request: HttpRequest, view: View, kind: Kind, entry: Entry | None) -> list[object]:
    inputs: list[object] = []
    for field in _form_fields(kind):
        value = reading.typed_value(field, entry) if entry else ""
        choices = _choices(view, field, value)
        inputs.append(
            {
                "name": field.name,
                "label": field.name.replace("_", " ").capitalize(),
                "value": request.POST.get(f"field-{field.name}", value),
                "choices": choices,
                "is_needed": field.default is REQUIRED,
                "advice": field.hint if choices else reading.advice(field),
            }
        )
    return inputs


def _of_kind(request: HttpRequest, word: str, me: Character, group: Group) -> dict[str, object]:
    view = _view(me, group)
    kind, may_change = view.kind(word), view.is_gm and not group.closed_at
    context: dict[str, object] = {"kind": kind, "may_change": may_change}
    if key := request.GET.get("entry"):
        entry = _entry(view, kind, key)
        own = HouseEntry.objects.filter(group=group, rules=view.system.key, kind=kind.name, key=key)
        return context | {
            "entry": entry,
            "label": view.label(entry),
            "shown": list(view.page(entry))[1:],
            "is_printed": view.catalog.book.place_of(entry) in view.catalog.book.entries,
            "row": own.values_list("pk", flat=True).first(),
            "inputs": _form(request, view, kind, entry) if may_change else [],
        }
    return context | {
        "rows": [(one.key, view.label(one), view.figures(one)) for one in view.entries(kind)],
        "inputs": _form(request, view, kind, None) if may_change else [],
    }


def _filled_in(request: HttpRequest, kind: Kind) -> dict[str, str]:
    names = (field.name for field in _form_fields(kind) if f"field-{field.name}" in request.POST)
    return {name: _typed(request, f"field-{name}") for name in names}


def _add(word: str, me: Character, group: Group, request: HttpRequest) -> Notice:
    storing.check_may_change(me, group)
    kind = View(me, group).kind(word)
    typed = {name: text for name, text in _filled_in(request, kind).items() if text}
    return editing.add(me, group, kind, _typed(request, "name"), typed)


def _deeds(word: str) -> dict[str, Deed]:
    def with_entry(act: Callable[[Character, Group, Kind, Entry, HttpRequest], Notice]) -> Deed:
        def deed(me: Character, group: Group, request: HttpRequest) -> Notice:
            storing.check_may_change(me, group)
            view = View(me, group)
            kind = view.kind(word)
            return act(me, group, kind, _entry(view, kind, request.GET.get("entry", "")), request)

        return deed

    def plain(act: Callable[[Character, Group, Entry], Notice]) -> Deed:
        return with_entry(lambda me, group, kind, entry, request: act(me, group, entry))

    return {
        "add": partial(_add, word),
        "save": with_entry(_save),
        "copy": with_entry(_copy),
        "hide": plain(editing.hide),
        "restore": plain(partial(editing.hide, is_hidden=False)),
        "remove": plain(editing.remove),
        "reset": plain(editing.reset),
    }


def _save(me: Character, group: Group, kind: Kind, entry: Entry, request: HttpRequest) -> Notice:
    return editing.set_fields(me, group, entry, _filled_in(request, kind))


def _copy(me: Character, group: Group, kind: Kind, entry: Entry, request: HttpRequest) -> Notice:
    return editing.add(me, group, kind, _typed(request, "name"), {}, entry)


@_has_forms
@pages.for_players
def of_kind(request: HttpRequest, visitor: Visitor, name: str, kind: str) -> HttpResponse:
    read, template = partial(_of_kind, request, kind), "groups/catalog_kind.html"
    return group_pages.serve(request, visitor, name, template, read, _deeds(kind))


def _upload(request: HttpRequest, author_id: int, group: Group) -> Notice:
    if (file := request.FILES.get("file")) is None:
        raise Refusal("Choose a catalog file first.")
    with heavy_work:
        checked = storing.Checked(group, editing.importing(file.read(files.SIZE_LIMIT + 1)))
    return in_game(
        lambda: storing.store_checked(lookup.character(author_id), lookup.group(group.pk), checked)
    )


@_has_forms
@pages.for_players
def file(request: HttpRequest, visitor: Visitor, name: str) -> HttpResponse:
    group = get_object_or_404(visible_groups(request), key=pages.group_key(name))
    me = group_pages.acting_as(request, visitor, group)
    is_gm = in_game(lambda: membership.is_gm(lookup.character(me.pk), lookup.group(group.pk)))
    if not (is_gm and rule_systems.find(group)):
        raise Http404
    if request.method != "POST":
        file_name = f"{slugify(group.name) or 'group'}-catalog.toml"
        return pages.attachment(reading.as_file(group), "application/toml", file_name)
    try:
        pages.say(request, _upload(request, me.pk, group))
    except Refusal as refusal:
        messages.error(request, f"Nothing was imported. {refusal}")
    return redirect(f"/groups/{quote(group.key, safe='')}/catalog/?{urlencode({'as': me.key})}")
