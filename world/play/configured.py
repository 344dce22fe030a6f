"""What the operator has set."""

from django.conf import settings

from world.config import Config, Limits


def config() -> Config:
    return settings.DREAMHALL


def limits() -> Limits:
    return config().limits


def throttles() -> bool:
    return settings.DREAMHALL_THROTTLE
