"""Terminals and MUD clients, old and new."""

import itertools
import socket

import pytest

from tests.support.server import gather

_numbers = itertools.count(1)


@pytest.fixture(scope="module")
def host(server):
    host = server.create("Host")
    gather(host, "Parlour")
    host.do(":sits.")
    return host


@pytest.fixture
def arrive(server, host):
    """Brings in a new guest, by a client with the given options."""
    guests = []

    def arrive(**options):
        name = f"Guest{next(_numbers):02}"
        guests.append(guest := server.create(name, server.telnet(**options)))
        guest.name = name
        host.do(f"dream invite {name}")
        guest.do("goto Parlour")
        host.heard()
        return guest

    yield arrive
    for guest in guests:
        guest.quit()


@pytest.mark.parametrize("line_end", [b"\r", b"\n", b"\r\0", b"\n\r"])
def test_any_line_end_ends_one_line(arrive, host, line_end):
    guest = arrive(line_end=line_end)
    for line in ("compose", ":waits.", "", "And waits.", "."):
        guest.send(line)
    guest.heard()
    assert host.heard() == f"{guest.name} waits.\n  |\n  | And waits."


def test_a_latin_1_client_is_understood_and_answered_in_kind(arrive, host):
    guest = arrive(encoding="latin-1")
    assert guest.do(":sips café.") == f"{guest.name} sips café."
    guest.send(b":visits L'Ha\xff\xff, L'Ha\xff-les-Roses, \x93twice\x94.")
    guest.heard()
    assert host.heard().split("\n") == [
        f"{guest.name} sips café.",
        f"{guest.name} visits L'Haÿ, L'Haÿ-les-Roses, “twice”.",
    ]
    host.do(":says “ÿé” — 🦊 Мир \ue000")
    assert guest.heard() == 'Host says "ÿé" - :fox: Mir ?'


def test_input_may_be_split_anywhere(arrive, host):
    guest = arrive()
    window_size = b"\xff\xfb\x1f\xff\xfa\x1f\x00\xff\xff\x00\x18\xff\xf0"
    for byte in ":sips 🦊".encode() + window_size + " é".encode() + b"\xff\xf1.\r\n":
        guest.socket.sendall(bytes([byte]))
        # A round trip through the Portal, so that it reads each byte by itself.
        host.heard()
    assert guest.heard() == f"{guest.name} sips 🦊 é."


def test_lines_wrap_to_the_window_by_display_width(arrive, host):
    guest = arrive()
    guest.tell_window_width(41)
    guest.heard()
    host.do(":" + "狐狸狐狸 " * 7 + "cafe\u0301 " * 2)
    assert guest.heard().split("\n") == [
        "Host 狐狸狐狸 狐狸狐狸 狐狸狐狸",
        "  狐狸狐狸 狐狸狐狸 狐狸狐狸 狐狸狐狸",
        "  cafe\u0301 cafe\u0301",
    ]
    link = "https://example.com/" + "a" * 60
    host.do(f":points at {link}")
    assert guest.heard() == f"Host points at\n  {link}"
    guest.tell_window_width(200)
    guest.heard()
    host.do(f":points at {link}")
    assert guest.heard() == f"Host points at {link}"


def test_tables_line_up_by_display_width(server, host):
    fox = server.create("狐狸狐狸狐狸")
    header, *rows = host.do("who").split("\n")[1:]
    fox.quit()
    assert header == "  Name          Pronouns  Idle  Status"
    assert "  狐狸狐狸狐狸" in rows


def test_colour_waits_for_a_terminal_type(arrive):
    guest = arrive()
    guest.tell_terminal_type("dumb")
    guest.do(":waves.")
    assert guest.raw.startswith(b"\xff\xfd\x1f\xff\xfd\x18")
    assert b"\xff\xfa\x18\x01\xff\xf0" in guest.raw
    assert b"\x1b" not in guest.raw
    guest.tell_terminal_type("xterm")
    assert guest.do(":waves |rred.") == f"\x1b[1m{guest.name}\x1b[0m waves |rred."


def test_a_screen_reader_loses_only_our_decoration(arrive, host):
    guest = arrive()
    guest.tell_terminal_type("xterm")
    guest.tell_window_width(30)
    guest.do("screenreader on")
    host.do(":pauses -- then... runs *** == ||| far away%rAnd stops.")
    assert guest.heard().split("\n") == [
        "Host pauses -- then... runs *** == ||| far away",
        "(continued) And stops.",
    ]
    assert "==" not in guest.do("look")


def test_options_that_we_do_not_speak_are_declined(arrive):
    guest = arrive()
    msdp = b"\xff\xfd\x45\xff\xfa\x45\x01LIST\x02COMMANDS\xff\xf0"
    guest.socket.sendall(msdp + b"\xff\xfb\x22" + b"\xff\xfa\xff\xf0")
    assert guest.heard() == ""
    assert b"\xff\xfc\x45\xff\xfe\x22" in guest.raw


def test_lines_sent_before_hanging_up_still_run(server, host):
    guest = server.create("Hasty")
    host.do("dream invite Hasty")
    guest.heard()
    guest.socket.sendall(b"goto Parlour\r\n:shouts.\r\n")
    guest.socket.shutdown(socket.SHUT_WR)
    assert "Hasty shouts." in host.expect("Hasty's link has dropped")
