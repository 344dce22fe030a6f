"""Serves the help and the rules, from the same sources as `help` and `rules` in the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import quote

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it.token import Token

from web import drawing, logins, pages
from web.views.places import visible_groups
from world import help as manual
from world.core import membership, rule_systems, signposts
from world.records.models import Group
from world.rules.catalog.catalog import HOUSE_MARK
from world.text.clean import clean
from world.text.message import Heading, Span, Table, table

# Whole sentences, as far as the first that brings it to a useful length.
_OPENING = re.compile(r".{24,}?\.(?=\s|$)|.*")
_BOOKS_KEPT = 50


@lru_cache(_BOOKS_KEPT)
def _topics(system: rule_systems.System) -> dict[str, str]:
    """Each topic's name, by every spelling of it that an address may have."""
    topics = system.reference.topics()[::-1]
    spellings = {_slug(name): one.names[0] for one in topics for name in one.names}
    return spellings | {_slug(one.names[0]): one.names[0] for one in topics}


def _slug(name: str) -> str:
    return slugify(name.removesuffix(HOUSE_MARK), allow_unicode=True)


def page_for(rules: str | None, command: str) -> str | None:
    if rules:
        return Shelf(rule_systems.named(rules)).page_for(command)
    verb, _, rest = command.partition(" ")
    return f"/help/{rest}/" if verb == "help" and rest in manual.topics() else None


@dataclass(frozen=True)
class Shelf:
    """The pages of a rulebook as it is printed, or as one Group plays it."""

    system: rule_systems.System
    group: Group | None = None

    @property
    def path(self) -> str:
        if self.group:
            return f"/groups/{quote(self.group.key, safe='')}/rules/"
        return f"/rules/{self.system.key}/"

    def address(self, topic: str) -> str:
        return f"{self.path}{quote(_slug(topic))}/"

    def page_for(self, command: str) -> str | None:
        verb, _, rest = command.partition(" ")
        if verb == "rules" and _slug(rest) in _topics(self.system):
            return self.address(rest)
        return page_for(None, command)


def _command(renderer: Any, tokens: list[Token], place: int, *rest: object) -> str:
    return drawing.spans([Span(tokens[place].content, "command")], partial(page_for, None))


def _title(topic: str) -> str:
    heading = manual.page(topic)[0]
    assert isinstance(heading, Heading)
    return heading.text


@lru_cache(manual.PAGES_KEPT)
def _help_page(source: str) -> SafeString:
    markdown = manual.markdown()
    markdown.add_render_rule("code_inline", _command)
    _, _, body = source.partition("\n")
    # The help is ours, and the parser lets none of its HTML through.
    return SafeString(markdown.render(body))


@cache
def _summary(topic: str) -> str:
    opening = manual.page(topic)[1]
    found = _OPENING.match("".join(span.text for span in getattr(opening, "spans", ())))
    return found[0].partition("For example")[0] if found else ""


@require_safe
def help_index(request: HttpRequest) -> HttpResponse:
    commands = [topic for topic in manual.topics() if topic not in manual.guides()]
    typed = clean(request.GET.get("q", "")[: manual.LONGEST_SEARCH]).strip()
    context = {
        "typed": typed,
        "found": [(one, _title(one.topic)) for one in manual.search(typed, signposts.for_help())],
        "guides": [(topic, _title(topic), _summary(topic)) for topic in manual.guides()],
        "commands": [(topic, _summary(topic)) for topic in commands],
        "systems": rule_systems.installed().values(),
    }
    return render(request, "help_index.html", context)


@require_safe
def help_page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in manual.topics():
        if guide := manual.guide_named(topic):
            return redirect(f"/help/{guide}/")
        raise Http404
    context = {
        "title": _title(topic),
        "body": _help_page(manual.source(topic, signposts.for_help())),
        "systems": rule_systems.installed().values() if topic in ("fight", "rules") else (),
    }
    return render(request, "help.html", context)


def _printed(rules: str) -> Shelf:
    if rules not in rule_systems.installed():
        raise Http404
    return Shelf(rule_systems.named(rules))


def _as_played(request: HttpRequest, name: str) -> Shelf:
    """Those of a Group that admits by invitation are for its members."""
    group = get_object_or_404(visible_groups(request), key=pages.group_key(name))
    visitor = logins.visitor(request)
    theirs = membership.members(group).filter(character__in=visitor.characters if visitor else ())
    if not (system := rule_systems.find(group)) or (group.is_by_invitation and not theirs.exists()):
        raise Http404
    return Shelf(system, group)


def _listed(shelf: Shelf, names: str) -> Iterator[tuple[str, str]]:
    """The topics in a row of the index, where a comma may also be part of a title."""
    pending = ""
    for piece in names.split(", "):
        pending += f" {piece}"
        if title := _topics(shelf.system).get(_slug(pending)):
            yield title + HOUSE_MARK * piece.endswith(HOUSE_MARK), shelf.address(title)
            pending = ""


def _index(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    system = shelf.system
    heading, *index = system.reference.rules("")
    assert isinstance(heading, Heading)
    contents = next((block.rows for block in index if isinstance(block, Table)), ())
    verbs = system.fight_verbs
    topics = sorted(set(_topics(system).values()) - {heading.text}, key=str.lower)
    context = {
        "system": system,
        "group": shelf.group,
        "title": heading.text,
        "sections": [(section, list(_listed(shelf, names))) for section, names in contents],
        "topics": [(topic, shelf.address(topic)) for topic in topics],
        "verbs": [
            table(
                ((v.name, v.summary.replace("`", ""), v.example) for v in verbs),
                ("Type", "Meaning", "Example"),
            )
        ]
        if verbs
        else [],
    }
    return render(request, "rules_index.html", context)


def _page(request: HttpRequest, shelf: Shelf, topic: str) -> HttpResponse:
    if (title := _topics(shelf.system).get(topic)) is None:
        raise Http404
    heading, *body = shelf.system.reference.rules(title)
    assert isinstance(heading, Heading)
    context = {
        "shelf": shelf,
        "title": title + HOUSE_MARK * heading.text.endswith(HOUSE_MARK),
        "body": drawing.blocks(body, shelf.page_for),
    }
    return render(request, "rules.html", context)


@require_safe
def rules_index(request: HttpRequest, rules: str) -> HttpResponse:
    return _index(request, _printed(rules))


@require_safe
def rules_page(request: HttpRequest, rules: str, topic: str) -> HttpResponse:
    return _page(request, _printed(rules), topic)


@require_safe
def group_rules(request: HttpRequest, name: str, topic: str = "") -> HttpResponse:
    shelf = _as_played(request, name)
    return _page(request, shelf, topic) if topic else _index(request, shelf)
