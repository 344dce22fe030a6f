"""The Portal's side of the web port, with no network and the clock in the test's hands."""

import gzip
import re

import pytest
from django.conf import settings
from django.test import override_settings
from msgspec.structs import replace
from twisted.internet.address import IPv4Address
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure
from twisted.web.resource import Resource

from server.portal import forwarded, front
from web import edition
from web.allowance import Allowance, neighbourhood
from web.relay import Relay
from world.config import Limits, Web


@pytest.fixture(autouse=True)
def behind_a_proxy():
    web = Web("https://Hall.example/", ("10.0.0.0/8", "::1"))
    config = replace(settings.DREAMHALL, web=web, limits=Limits(connections_per_address=1))
    with override_settings(DREAMHALL=config):
        yield


@pytest.mark.parametrize(
    ("peer", "said", "believed"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "2001:DB8:0::1", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_whose_word_is_taken_for_an_address(peer, said, believed):
    assert forwarded.client_address(peer, said) == believed


@pytest.mark.parametrize(
    ("peer", "said", "host", "believed"),
    [
        ("192.0.2.1", "https", "localhost:4001", "http"),
        ("192.0.2.1", "http", "hall.example", "https"),
        ("10.0.0.1", "http", "hall.example", "http"),
        ("10.0.0.1", "", "localhost:4001", "https"),
    ],
)
def test_whose_word_is_taken_for_a_scheme(peer, said, host, believed):
    assert forwarded.scheme(peer, said, host) == believed


def test_which_pages_may_open_the_websocket():
    for origin in ("", "http://localhost:4001", "https://hall.example"):
        assert forwarded.is_own_origin(origin, "localhost:4001")
    for origin in ("null", "http://localhost:4002", "https://hall.example.org", "http://["):
        assert not forwarded.is_own_origin(origin, "localhost:4001")


def test_an_address_gets_five_seconds_at_once_and_then_a_twentieth_of_the_time():
    clock = Clock()
    allowance = Allowance(clock.seconds)
    allowance.charge("a", 5)
    assert allowance.wait_for("a") == 0
    allowance.charge("a", 1)
    assert (allowance.wait_for("a"), allowance.wait_for("b")) == (pytest.approx(20), 0)
    clock.advance(21)
    assert allowance.wait_for("a") == 0
    assert (
        neighbourhood("2001:db8::1") == neighbourhood("2001:db8::2") != neighbourhood("2001:db9::")
    )


@pytest.fixture
def site():
    site = front.build_site(Resource())
    site.reactor = Clock()
    return site


def connect(site, address="192.0.2.1"):
    peer = IPv4Address("TCP", address, 1)
    channel = site.buildProtocol(peer)
    channel.makeConnection(StringTransport(peerAddress=peer))
    return channel


def ask(channel, path, *headers):
    channel.transport.clear()
    channel.dataReceived("\r\n".join([f"GET {path} HTTP/1.1", *headers, "", ""]).encode())
    return channel.transport.value().decode(errors="replace")


def test_files_have_a_type_a_tag_and_the_policy(site):
    channel = connect(site)
    page = ask(channel, "/play/")
    assert "<title>Dreamhall" in page
    assert "Content-Security-Policy: default-src 'self';" in page
    assert "unsafe" not in page
    assert "font/woff2" in ask(channel, "/play/fonts/literata-latin-normal.woff2")
    assert "Location: /play/" in ask(channel, "/play")
    tag = page.partition("ETag: ")[2].split()[0]
    assert ask(channel, "/play/", f"If-None-Match: W/{tag}").startswith("HTTP/1.1 304")
    assert ask(channel, "/assets/site.css", f"If-None-Match: {tag}").startswith("HTTP/1.1 200")


def test_a_changed_file_makes_a_new_edition_and_the_old_is_never_mixed_with_it(
    site, tmp_path, monkeypatch
):
    def name_on_the_page():
        return re.search(r'src="(v-\w+)/play.js"', ask(channel, "/play/"))[1]

    monkeypatch.setattr(edition, "CLIENT", tmp_path)
    (tmp_path / "play.js").write_text('import "./part.js";')
    (tmp_path / "part.js").write_text("// old")
    channel = connect(site)
    old = name_on_the_page()
    (tmp_path / "part.js").write_text("// newer")
    answer = ask(channel, f"/play/{old}/part.js")
    assert "immutable" in answer
    assert answer.endswith("// old")

    new = name_on_the_page()
    assert ask(channel, f"/play/{new}/part.js").endswith("// newer")
    for path in (f"{old}/part.js", f"{new}/../index.html", f"{new}/"):
        assert ask(channel, f"/play/{path}").startswith("HTTP/1.1 404")


def test_the_page_names_all_that_it_needs_at_once_and_not_the_editor(site):
    page = ask(connect(site), "/play/")
    assert "Cache-Control: no-store" in page
    named = re.findall(r'modulepreload" href="v-\w+/(.+?)"', page)
    assert {"hall.js", "story/prose.js", "vendor/preact.js"} <= set(named)
    assert "editor/editor.js" not in named
    assert b"@import" not in edition.on_disk().files["play.css"]


@pytest.mark.parametrize(
    ("accepted", "is_packed"),
    [("br, gzip", True), ("gzip;q=0.5", True), ("gzip;q=0, br", False), ("identity", False)],
)
def test_text_is_compressed_for_those_who_take_it(site, accepted, is_packed):
    channel = connect(site)
    ask(channel, "/play/ui.js", f"Accept-Encoding: {accepted}")
    head, _, body = channel.transport.value().partition(b"\r\n\r\n")
    assert (b"Content-Encoding: gzip" in head) == is_packed
    assert (gzip.decompress(body) if is_packed else body) == (edition.CLIENT / "ui.js").read_bytes()


@pytest.mark.parametrize(
    "path",
    ["/play/../apology.html", "/play/%2e%2e/apology.html", "/play//etc/a.txt", "/play/fonts"],
)
def test_nothing_outside_the_folders_is_a_file(path):
    assert not front.files.is_file_path(path.encode())


def test_a_large_body_is_refused_before_it_is_sent(site):
    answer = ask(connect(site), "/play/", "Content-Length: 2000001", "Expect: 100-continue")
    assert answer.startswith("HTTP/1.1 413")
    assert "Continue" not in answer


def begin_picture(channel, size):
    channel.dataReceived(
        f"POST /pictures/room/1/ HTTP/1.1\r\nContent-Length: {size}\r\n\r\n".encode()
    )
    return channel.transport.value().decode()


def test_a_picture_may_be_larger_and_slower_but_only_a_few_at_once(site):
    assert "up to 15 MB" in begin_picture(connect(site, "192.0.2.2"), 20_000_001)
    with override_settings(DREAMHALL=replace(settings.DREAMHALL, limits=Limits())):
        *four, fifth, sixth = (connect(site) for _ in range(6))
    assert [begin_picture(channel, 20_000_000) for channel in four] == [""] * 4
    assert "too many files" in begin_picture(fifth, 20_000_000)
    four[0].connectionLost(Failure(ConnectionDone()))
    assert begin_picture(sixth, 20_000_000) == ""
    site.reactor.advance(299)
    assert not sixth.transport.disconnecting
    site.reactor.advance(2)
    assert sixth.transport.disconnecting


def test_a_body_in_chunks_is_refused_once_it_is_too_large(site):
    channel = connect(site)
    ask(channel, "/play/", "Transfer-Encoding: chunked")
    for _ in range(40):
        channel.dataReceived(b"10000\r\n" + bytes(0x10000) + b"\r\n")
    channel.dataReceived(b"0\r\n\r\n")
    assert channel.transport.value().count(b"HTTP/1.1") == 1
    assert channel.transport.value().startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    ("opening", "seconds"),
    [
        (b"", 75),
        (b"GET /play/ HTTP/1.1\r\n\r\n", 75),
        (b"GET /play/ HTTP/1.1\r\n", 15),
        (b"POST / HTTP/1.1\r\nContent-Length: 999\r\n\r\n", 60),
    ],
    ids=["silent", "idle", "headers", "body"],
)
def test_trickling_puts_off_no_deadline(site, opening, seconds):
    channel = connect(site)
    channel.dataReceived(opening)
    for _ in range(seconds):
        assert not channel.transport.disconnecting
        channel.dataReceived(b"x")
        site.reactor.advance(1)
    assert channel.transport.disconnecting


def test_an_address_may_hold_only_so_many_connections(site):
    first, *_, fourth = (connect(site) for _ in range(4))
    assert not first.transport.disconnecting
    assert fourth.transport.value().startswith(b"HTTP/1.1 429")
    assert not connect(site, "192.0.2.2").transport.disconnecting
    assert not [n for n in range(9) if connect(site, "10.0.0.1").transport.disconnecting]
    for channel in (first, fourth):
        channel.connectionLost(Failure(ConnectionDone()))
    assert not connect(site).transport.disconnecting


@pytest.mark.parametrize(("throttles", "third"), [(True, "429"), (False, "200")])
def test_a_visitor_who_has_used_their_share_is_not_passed_on(site, monkeypatch, throttles, third):
    async def costly_page(*_):
        return b"A page", 4.0

    monkeypatch.setattr(Relay, "_ask", costly_page)
    proxy = connect(site, "10.0.0.1")
    with override_settings(DREAMHALL_THROTTLE=throttles):
        answers = [ask(proxy, "/", f"X-Forwarded-For: 192.0.2.{n}") for n in (1, 1, 1, 2)]
    assert [answer.split()[1] for answer in answers] == ["200", "200", third, "200"]
    assert ("Retry-After:" in answers[2]) == throttles
