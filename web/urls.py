"""Every address that the game answers. The Portal itself serves /play/ and /assets/."""

from django.urls import path
from django.views.generic import RedirectView

from web.views import api, errors

urlpatterns = [
    path("", RedirectView.as_view(url="/play/")),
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
