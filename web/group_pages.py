"""Serves a page on which a visitor deals with one Group, as one of their characters."""

from collections.abc import Callable, Mapping
from urllib.parse import quote, urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from web import pages
from web.handover import in_game
from web.logins import Visitor
from web.views.places import visible_groups
from world.core import lookup, membership
from world.core.protocols import Character
from world.records.models import CharacterRecord, Group
from world.text.message import Notice, Refusal

# Both are called in the game. A reading that is refused is a page that does not exist.
type Reading = Callable[[Character, Group], dict[str, object]]
type Deed = Callable[[Character, Group, HttpRequest], Notice]


def _closest_to(group: Group, visitor: Visitor) -> CharacterRecord:
    theirs = membership.members(group).filter(character__in=visitor.characters)
    is_gm = dict(theirs.values_list("character", "is_gm"))
    return max(
        visitor.characters,
        key=lambda one: (one.pk == group.leader_id, is_gm.get(one.pk, False), one.pk in is_gm),
    )


def acting_as(request: HttpRequest, visitor: Visitor, group: Group) -> CharacterRecord:
    chosen = request.GET.get("as")
    return pages.own_character(visitor, chosen) if chosen else _closest_to(group, visitor)


def serve(
    request: HttpRequest,
    visitor: Visitor,
    name: str,
    template: str,
    read: Reading,
    deeds: Mapping[str, Deed],
) -> HttpResponse:
    """A form names its deed in `do`. One that is refused comes back with what was typed."""
    group = get_object_or_404(visible_groups(request), key=pages.group_key(name))
    me = acting_as(request, visitor, group)
    problem = ""
    if request.method == "POST":
        if (deed := deeds.get(request.POST.get("do", ""))) is None:
            raise Http404
        try:
            told = in_game(lambda: deed(lookup.character(me.pk), lookup.group(group.pk), request))
        except Refusal as refusal:
            problem = str(refusal)
        else:
            pages.say(request, told)
            group.refresh_from_db()
            path = request.path.replace(f"/{name}/", f"/{group.key}/", 1)
            here = f"{quote(path)}?{urlencode({'as': me.key})}"
            return redirect(f"/groups/{quote(group.key, safe='')}/" if group.closed_at else here)
    try:
        context = in_game(lambda: read(lookup.character(me.pk), lookup.group(group.pk)))
    except Refusal:
        raise Http404 from None
    context |= {"group": group, "me": me, "problem": problem, "typed": request.POST}
    return render(request, template, context, status=400 if problem else 200)
