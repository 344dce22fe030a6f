"""Every address that the game answers. The Portal itself serves /play/ and /assets/."""

from django.urls import path, re_path
from django.views.generic import RedirectView

from web.downloads import FORMATS
from web.views import account, api, errors, places, reference, scenes, sheets

# Safely within a database's integers.
_NUMBER = "(?P<number>[1-9][0-9]{0,8})"

urlpatterns = [
    path("", places.front),
    path("robots.txt", places.robots),
    path("favicon.ico", RedirectView.as_view(url="/play/icon.svg")),
    path("dreams/", places.dreams),
    path("groups/", places.groups),
    path("groups/<path:name>/", places.group),
    path("characters/", places.profiles),
    path("characters/<name>/", places.profile),
    path("help/", reference.help_index),
    path("help/<slug:topic>/", reference.help_page),
    path("rules/", RedirectView.as_view(url="/help/")),
    path("rules/<slug:rules>/", reference.rules_index),
    path("rules/<slug:rules>/<slug:topic>/", reference.rules_page),
    path("shared/", scenes.shared),
    path("scenes/", scenes.own),
    re_path(f"^scenes/{_NUMBER}/$", scenes.log, name="log"),
    re_path(rf"^scenes/{_NUMBER}/log\.(?P<ending>{'|'.join(FORMATS)})$", scenes.download),
    re_path(f"^scenes/{_NUMBER}/(?P<verb>share|unshare)$", scenes.agree),
    path("sheets/<name>/<path:group_name>/", sheets.sheet),
    path("login/", account.login),
    path("logout", account.logout),
    path("account/", account.overview),
    path("account/profile", account.set_profile),
    path("account/dreams", account.upload_dream),
    re_path(rf"^account/dreams/{_NUMBER}\.toml$", account.dream_file),
    path("account/export", account.export),
    path("api/me", api.me),
    path("api/login", api.login),
    path("api/signup", api.signup),
    path("api/logout", api.logout),
    path("api/character", api.character),
    path("api/ticket", api.ticket),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.fault
