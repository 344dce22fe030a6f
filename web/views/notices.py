"""The page where a player chooses their notices, and the links that a notice carries."""

from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from web import logins, pages
from web.handover import in_game
from web.logins import Visitor
from world.core import lookup, timezones
from world.notices import choices, destinations, mail, push
from world.records.models import AccountRecord, Destination
from world.text import zones
from world.text.message import Refusal


def _row(destination: Destination) -> dict[str, object]:
    return {
        "id": destination.pk,
        "label": destinations.label(destination),
        "state": destinations.state(destination),
        # By which a browser knows its own.
        "hash": sha256(destination.address.encode()).hexdigest(),
    }


@require_safe
@pages.for_players
def overview(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    mailbox = destinations.mailbox(visitor.account)
    context = {
        "browsers": [_row(one) for one in destinations.browsers(visitor.account)],
        "mailbox": mailbox and _row(mailbox),
        "offers_email": mail.is_offered(),
        "public_key": push.public_key(),
        "chosen": choices.of(visitor.account),
        "hours": range(24),
        "zones": zones.names(),
    }
    return render(request, "notices.html", context)


def _form(
    change: Callable[[HttpRequest, AccountRecord], str], *, needs_password: bool = False
) -> pages.Page:
    """The change is made in the game, and says what it did."""

    @wraps(change)
    def view(request: HttpRequest, visitor: Visitor) -> HttpResponse:
        try:
            if needs_password:
                logins.check_password(request, visitor.account.characters.all()[0].name)
            said = in_game(lambda: change(request, lookup.account(visitor.account.pk).record))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, said)
        return redirect("/notices/")

    return require_POST(pages.for_players(view))


@_form
def subscribe(request: HttpRequest, account: AccountRecord) -> str:
    given = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    destinations.add_browser(account, *given)
    return "This browser will get your notices."


@partial(_form, needs_password=True)
def set_email(request: HttpRequest, account: AccountRecord) -> str:
    destinations.set_mailbox(account, address := logins.typed(request, "address"))
    return f"A confirmation is on its way to {address}. Follow its link within a day."


@_form
def remove(request: HttpRequest, account: AccountRecord) -> str:
    for destination in account.destinations.all():
        if str(destination.pk) == request.POST.get("id"):
            destination.delete()
    return "No more notices will go there."


@_form
def choose(request: HttpRequest, account: AccountRecord) -> str:
    hours = f"{logins.typed(request, 'quiet_from')}-{logins.typed(request, 'quiet_until')}"
    zone = timezones.named(logins.typed(request, "timezone"))
    choices.set_quiet_hours(account, hours if request.POST.get("quiet") else "off")
    choices.set_prose(account, is_wanted=bool(request.POST.get("prose")))
    account.change(timezone=zone)
    return "Your choices are saved."


def _link_page(
    request: HttpRequest, title: str, words: str, button: str = "", status: int = 200
) -> HttpResponse:
    context = {"title": title, "words": words, "button": button}
    return render(request, "notice_link.html", context, status=status)


# The token is all the proof that these two need. A GET changes nothing, since mail scanners follow
# links (RFC 8058).
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        words = "The game will write to you when something waits there while you are away."
        return _link_page(request, "Confirm your address", words, "Confirm")
    try:
        in_game(lambda: destinations.confirm(destinations.with_token(token).first()))
    except Refusal as refusal:
        return _link_page(request, "Not confirmed", str(refusal), status=410)
    return _link_page(request, "Your address is confirmed", "Each email has a link to stop them.")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        words = "The game will forget the address that this link was sent to."
        return _link_page(request, "Stop these notices", words, "Stop them")
    in_game(destinations.with_token(token).delete)
    return _link_page(request, "Notices are stopped", "No more will be sent there.")
