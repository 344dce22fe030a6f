"""Defines the settings that an operator may change. `server/dreamhall.toml` explains each value."""

import re
from datetime import timedelta
from ipaddress import ip_address, ip_network
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Count = Annotated[int, Meta(ge=1, le=1_000_000)]
Minutes = Annotated[float, Meta(gt=0, le=1_000_000)]
ORIGIN = r"https?://[a-z0-9.-]+(?::[0-9]{1,5})?"
Origin = Annotated[str, Meta(pattern=rf"^{ORIGIN}\Z")]
# The folder, in the data folder, of what is made from [branding]. All that it holds is ours.
BRANDING = ".dreamhall-branding"
# In the data folder itself, and by its ending never one of the game's own files.
LOGO_FILE = re.compile(r"[^/\\\x00-\x1f]{1,200}\.(?:png|jpe?g|webp|gif|svg)", re.IGNORECASE)


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    characters_per_account: Count = 20
    dreams_per_player: Count = 10
    groups_per_player: Count = 10
    rooms_per_dream: Count = 500
    signups_per_address_per_hour: Count = 60
    wrong_passwords: Count = 5
    commands_per_second: Count = 20
    connections_per_address: Count = 100
    login_minutes: Minutes = 10
    link_grace_minutes: Minutes = 15
    idle_minutes: Minutes = 20
    question_minutes: Minutes = 5
    scene_idle_minutes: Minutes = 360

    @property
    def link_grace(self) -> timedelta:
        return timedelta(minutes=self.link_grace_minutes)

    @property
    def idle(self) -> timedelta:
        return timedelta(minutes=self.idle_minutes)

    @property
    def question(self) -> timedelta:
        return timedelta(minutes=self.question_minutes)

    @property
    def scene_idle(self) -> timedelta:
        return timedelta(minutes=self.scene_idle_minutes)


class Web(Struct, frozen=True, forbid_unknown_fields=True):
    public_url: Annotated[str, Meta(pattern=r"^(https?://[^/\s]+/?)?$")] = ""
    trusted_proxies: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for proxy in self.trusted_proxies:
            ip_network(proxy, strict=False)


class Tls(Struct, frozen=True, forbid_unknown_fields=True):
    port: Annotated[int, Meta(ge=0, le=65_535)] = 4002
    certificate: str = ""
    key: str = ""


class Metrics(Struct, frozen=True, forbid_unknown_fields=True):
    port: Annotated[int, Meta(ge=0, le=65_535)] | None = None
    bind: str = "127.0.0.1"

    def __post_init__(self) -> None:
        ip_address(self.bind)


class Listing(Struct, frozen=True, forbid_unknown_fields=True):
    hostname: str = ""
    contact: str = ""
    language: str = "English"


class Backups(Struct, frozen=True, forbid_unknown_fields=True):
    days_kept: Annotated[int, Meta(ge=0, le=10_000)] = 7


class Typeclasses(Struct, frozen=True, forbid_unknown_fields=True):
    character: str = "typeclasses.characters.Character"
    room: str = "typeclasses.rooms.Room"


class Notices(Struct, frozen=True, forbid_unknown_fields=True):
    gather_minutes: Minutes = 2
    push_minutes: Minutes = 10
    email_minutes: Minutes = 60
    push_services: tuple[Origin, ...] = ()


class Discord(Struct, frozen=True, forbid_unknown_fields=True):
    hosts: tuple[Origin, ...] = ()


class Email(Struct, frozen=True, forbid_unknown_fields=True):
    host: str = ""
    port: Annotated[int, Meta(ge=1, le=65_535)] = 587
    security: Literal["starttls", "tls", "none"] = "starttls"
    username: str = ""
    password: str = ""
    sender: Annotated[str, Meta(pattern=r"^([^@\s<>]+@[^@\s<>]+)?\Z")] = ""


class Branding(Struct, frozen=True, forbid_unknown_fields=True):
    motto: Annotated[str, Meta(max_length=120)] = "A place to write stories together."
    logo: str = ""
    accent: str = ""
    tint: str = ""

    def __post_init__(self) -> None:
        if self.logo and not LOGO_FILE.fullmatch(self.logo):
            raise ValueError(
                "Put the logo in the data folder, as a PNG, JPEG, WebP, GIF or SVG file, and set "
                '`logo` to its name alone, such as "logo.png"'
            )


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)] = "Dreamhall"
    welcome: Annotated[str, Meta(max_length=8_000)] = "A place to write stories together."
    adult_groups: bool = False
    database: str = ""
    web: Web = field(default_factory=Web)
    tls: Tls = field(default_factory=Tls)
    listing: Listing = field(default_factory=Listing)
    backups: Backups = field(default_factory=Backups)
    limits: Limits = field(default_factory=Limits)
    typeclasses: Typeclasses = field(default_factory=Typeclasses)
    notices: Notices = field(default_factory=Notices)
    discord: Discord = field(default_factory=Discord)
    email: Email = field(default_factory=Email)
    branding: Branding = field(default_factory=Branding)
    metrics: Metrics = field(default_factory=Metrics)

    def __post_init__(self) -> None:
        if self.email.host and not (self.email.sender and self.web.public_url):
            raise ValueError("To send mail, set `sender` in [email] and `public_url` in [web] too")
