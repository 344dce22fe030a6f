"""Django's settings for the site."""

from typing import Any

TEMPLATES: list[dict[str, Any]] = []
