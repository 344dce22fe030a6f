"""Serves the JSON routes by which the browser client logs in. See docs/operators/site.md."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST, require_safe

from web import logins
from web.handover import in_game
from web.middleware import View
from world.accounts import accounts, sign_ups, tickets
from world.core import configured, lookup
from world.text.message import Refusal

Answer = dict[str, object]


class _LoggedOut(Refusal):
    def __init__(self) -> None:
        super().__init__("You are not logged in. Log in again to go on.")


def _action(act: Callable[[HttpRequest], Answer]) -> View:
    @require_POST
    def view(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(act(request))
        except Refusal as refusal:
            status = 401 if isinstance(refusal, _LoggedOut) else 400
            return JsonResponse({"error": str(refusal)}, status=status)

    return view


def _visitor(request: HttpRequest) -> logins.Visitor:
    if visitor := logins.visitor(request):
        return visitor
    raise _LoggedOut


def _state(request: HttpRequest, **more: object) -> Answer:
    visitor = logins.visitor(request)
    return {
        "game": configured.config().name,
        "csrf": get_token(request),
        "characters": [one.name for one in visitor.characters] if visitor else None,
        "sign_ups": {"state": sign_ups.state(), "message": sign_ups.explain()},
        **more,
    }


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_state(request))


@_action
def login(request: HttpRequest) -> Answer:
    return _state(request, character=logins.log_in(request))


@_action
def signup(request: HttpRequest) -> Answer:
    return _state(request, character=logins.sign_up(request))


@_action
def logout(request: HttpRequest) -> Answer:
    logins.log_out(request)
    return _state(request)


@_action
def character(request: HttpRequest) -> Answer:
    pk, typed = _visitor(request).account.pk, logins.typed(request, "name")
    name = in_game(lambda: accounts.new_character(lookup.account(pk), typed).name)
    logins.forget(request)
    return _state(request, character=name)


@_action
def ticket(request: HttpRequest) -> Answer:
    chosen = _visitor(request).called(logins.typed(request, "character"))
    if chosen is None:
        raise Refusal("You have no character of that name.")
    browser = logins.browser_of(request)
    return {"ticket": in_game(lambda: tickets.issue(lookup.character(chosen.pk), browser))}
