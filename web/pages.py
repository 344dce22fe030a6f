"""What all pages have in common."""

from django.http import HttpRequest

from web import logins
from world.play import configured


def surroundings(request: HttpRequest) -> dict[str, object]:
    return {"game": configured.config(), "visitor": logins.visitor(request), "path": request.path}
