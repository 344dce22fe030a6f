"""Serves the login page and a player's own pages: profiles, Dream files and their data."""

import tempfile

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from web import logins, pages
from web.handover import heavy_work, in_game
from web.logins import Visitor
from web.views import sheets, staff
from world.accounts import data_export
from world.blueprint import reading, writing
from world.core import lookup
from world.dreams import dreams, importing, plans
from world.records.models import DreamRecord
from world.social import profiles
from world.text.message import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def login(request: HttpRequest) -> HttpResponse:
    onward = request.GET.get("next", "")
    if not (onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)):
        onward = "/scenes/"
    if request.method == "POST":
        try:
            logins.log_in(request)
        except Refusal as refusal:
            context = {"problem": str(refusal), "name": logins.typed(request, "name")}
            return render(request, "login.html", context, status=400)
    return redirect(onward) if logins.visitor(request) else render(request, "login.html")


@require_POST
def logout(request: HttpRequest) -> HttpResponse:
    logins.log_out(request)
    return redirect("/")


@require_safe
@pages.for_players
def overview(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    owned = DreamRecord.objects.filter(owner__account=visitor.account, deleted_at=None)
    context = {
        "characters": [(one, sheets.listing(request, one)) for one in visitor.characters],
        "dreams": owned.select_related("owner").order_by("key"),
        "is_in_charge": bool(staff.in_charge(visitor)),
        "size_limit": f"{reading.SIZE_LIMIT:,}",
    }
    return render(request, "account.html", context)


@require_POST
@pages.for_players
def set_profile(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    character = pages.own_character(visitor, logins.typed(request, "character"))
    is_on = request.POST.get("profile") == "on"
    try:
        in_game(lambda: profiles.publish(lookup.character(character.pk), is_on=is_on))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        state = "public" if is_on else "taken down"
        messages.success(request, f"{character.name}'s profile is {state}.")
    return redirect("/account/")


@require_safe
@pages.for_players
def dream_file(request: HttpRequest, visitor: Visitor, number: str) -> HttpResponse:
    owned = DreamRecord.objects.filter(owner__account=visitor.account, deleted_at=None)
    dream = get_object_or_404(owned, pk=int(number))
    text = writing.write(plans.read_stored_dream(dream.pk))
    return pages.attachment(text, "application/toml", f"{slugify(dream.name) or 'dream'}.toml")


def _import(request: HttpRequest, owner_id: int) -> str:
    """Always as a new Dream. Unlike `dream import`, it leaves its owner where they stand."""
    if (file := request.FILES.get("file")) is None:
        raise Refusal("Choose a Dream file first.")
    in_game(lambda: dreams.check_quota(lookup.character(owner_id)))
    with heavy_work:
        plan = importing.read(file.read())
    work = importing.Import(owner_id, plan)
    while not in_game(work.step):
        pass
    return work.name


@require_POST
@pages.for_players
def upload_dream(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    owner = pages.own_character(visitor, logins.typed(request, "character"))
    try:
        name = _import(request, owner.pk)
    except Refusal as refusal:
        messages.error(request, f"Nothing was imported. {refusal}")
    else:
        messages.success(request, f"{name} is {owner.name}'s, and private. To visit: goto {name}")
    return redirect("/account/")


@require_POST
@pages.for_players
def export(request: HttpRequest, visitor: Visitor) -> HttpResponseBase:
    if not heavy_work.acquire(timeout=5):
        messages.error(request, "The game is busy with another download. Try again in a minute.")
        return redirect("/account/")
    try:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (The response closes it.)
        data_export.write(visitor.account.pk, file)
    finally:
        heavy_work.release()
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=data_export.FILE_NAME)
