"""Loads Evennia's default settings, and changes some. Operators edit dreamhall.toml, not this."""

import importlib
import os
from pathlib import Path

import evennia

from server import plugin_apps
from server.conf import database, web
from server.launch import Launch
from server.workdir import inside
from world.config import Config

# Imported anywhere else, the defaults climb the folder tree in search of a game, and stay there.
with inside(Path(evennia.__file__).parent):
    _defaults = vars(importlib.import_module("evennia.settings_default"))
globals().update({name: value for name, value in _defaults.items() if name.isupper()})

_launch = Launch.current()
_folder = _launch.folder

# With no data folder, as under mypy or makemigrations, nothing is read or written.
DREAMHALL = _folder.read_config() if _launch.data else Config()
DREAMHALL_THROTTLE = _launch.throttle
SECRET_KEY = _folder.read_secret() if _launch.data else os.urandom(32).hex()
SERVERNAME = DREAMHALL.name

GAME_DIR = str(_folder.path)
LOG_DIR = str(_folder.logs)
SERVER_LOG_FILE = str(_folder.logs / "game.log")
PORTAL_LOG_FILE = str(_folder.logs / "portal.log")
HTTP_LOG_FILE = str(_folder.logs / "http.log")
LOCKWARNING_LOG_FILE = str(_folder.logs / "locks.log")
CACHE_DIR = str(_folder.path / "cache")
MEDIA_ROOT = str(_folder.path / "media")
STATIC_ROOT = str(_folder.path / "static")
STATICFILES_DIRS: list[str] = []

# Evennia would run these on a connection that it closes during boot.
SQLITE3_PRAGMAS = ()
INSTALLED_APPS = [*_defaults["INSTALLED_APPS"], "world.records"]
# The Portal runs no plugin's code, so a reload is enough to bring one in.
if _launch.part != "portal":
    INSTALLED_APPS += plugin_apps.packages()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher"]

EVENNIA_PORTAL_SERVICE_CLASS = "server.portal.service.PortalService"
EVENNIA_SERVER_SERVICE_CLASS = "server.game.service.GameService"
PORTAL_SESSION_HANDLER_CLASS = "server.portal.sessions.PortalSessions"
SERVER_SESSION_HANDLER_CLASS = "server.game.sessions.GameSessions"
# Each is built only on those before it. Plugins follow them.
DREAMHALL_FEATURES = [
    f"features.{name}.FEATURE"
    for name in (
        *("core", "scenes", "dreams", "groups", "sheets", "fights", "npcs", "social", "accounts"),
        *("catalog", "things"),
        *("slow", "pictures", "profiles", "notices", "stories", "wanted", "boards", "discord"),
        *("cues", "editor", "starter", "hooks", "furre", "furryfaire", "custom.feature"),
    )
]

SERVER_SESSION_CLASS = "typeclasses.sessions.Session"

BASE_OBJECT_TYPECLASS = "typeclasses.objects.Object"
BASE_CHARACTER_TYPECLASS = DREAMHALL.typeclasses.character
BASE_ROOM_TYPECLASS = DREAMHALL.typeclasses.room
BASE_SCRIPT_TYPECLASS = "evennia.scripts.scripts.DefaultScript"
BASE_CHANNEL_TYPECLASS = "evennia.comms.comms.DefaultChannel"
BASE_EXIT_TYPECLASS = "evennia.objects.objects.DefaultExit"
CMDSET_UNLOGGEDIN = CMDSET_SESSION = CMDSET_ACCOUNT = CMDSET_CHARACTER = (
    "evennia.commands.cmdset.CmdSet"
)
# One account may play several characters at once, each from several connections.
MULTISESSION_MODE = 3

# Stock features that we replace or do without.
INPUT_FUNC_MODULES: list[str] = []
LOCK_FUNC_MODULES = ["evennia.locks.lockfuncs"]
FUNCPARSER_OUTGOING_MESSAGES_MODULES = ["evennia.utils.funcparser"]
PROTOTYPE_MODULES: list[str] = []
FILE_HELP_ENTRY_MODULES: list[str] = []
AT_SERVER_STARTSTOP_MODULE: list[str] = []
SERVER_SERVICES_PLUGIN_MODULES: list[str] = []
PORTAL_SERVICES_PLUGIN_MODULES: list[str] = []
DEFAULT_CHANNELS: list[dict[str, str]] = []
CHANNEL_MUDINFO = None
WEBSERVER_ENABLED = False
BROADCAST_SERVER_RESTART_MESSAGES = False
IN_GAME_ERRORS = False
IDMAPPER_CACHE_MAXSIZE = None

globals().update(
    (name, value)
    for part in (database, web)
    for name, value in vars(part).items()
    if name.isupper()
)
