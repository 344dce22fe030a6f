"""A form that is sent twice has one effect."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponseRedirect
from django.test import RequestFactory

from tests.support.site import Document, Visitor
from tests.web.test_account import download
from web import logins, repeats
from world.records.models import DreamRecord


def token_on(browser, path):
    tags = browser.page(path).tags
    return next(one["value"] for _, one in tags if one.get("name") == "csrfmiddlewaretoken")


def test_an_upload_sent_twice_makes_one_dream_and_says_so_once(mira):
    mira.do("dream new Mill")
    browser = Visitor("Mira")
    content = download(browser)

    def upload(token, *, follow):
        file = SimpleUploadedFile("mill.toml", content)
        form = {"csrfmiddlewaretoken": token, "character": "Mira", "file": file}
        return browser.client.post("/account/dreams", form, follow=follow)

    token = token_on(browser, "/account/")
    upload(token, follow=False)
    assert Document(upload(token, follow=True).text).text.count("Mill 2 is Mira's") == 1
    assert DreamRecord.objects.filter(starter=None).count() == 2
    assert "Mill 3 is" in upload(token_on(browser, "/account/"), follow=True).text


def test_buy_clicked_twice_buys_one(mira):
    mira.do("goto Goldwyn", "yes")
    browser, path = Visitor("Mira"), "/sheets/mira/goldwyn/"
    form = browser.page(path).fields | {"do": "buy", "ware": "Cutlass"}
    form["csrfmiddlewaretoken"] = token_on(browser, path)
    first = browser.client.post(path, form)
    assert first.status_code == 302
    after_one = browser.read(path)
    assert browser.client.post(path, form).url == first.url
    assert browser.read(path) == after_one
    assert "Sell Cutlass" in after_one


def test_the_second_of_two_at_once_waits_for_the_first(game):
    under_way, may_end, effects = Event(), Event(), []

    def act():
        effects.append("built")
        under_way.set()
        assert may_end.wait(30)
        return HttpResponseRedirect("/built/")

    def send():
        request = RequestFactory().post("/build", {"csrfmiddlewaretoken": "twice at once"})
        request.session, request._messages = logins.SessionStore(), CookieStorage(request)
        return repeats.once(request, act).url

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(send)
        assert under_way.wait(30)
        second = threads.submit(send)
        assert wait([second], 0.1).not_done
        may_end.set()
    assert (first.result(), second.result(), effects) == ("/built/", "/built/", ["built"])
