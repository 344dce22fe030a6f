from twisted.internet.error import ConnectionDone
from twisted.python.failure import Failure
from twisted.web.test.requesthelper import DummyChannel

from server.game.web import _Request


def test_a_view_can_read_its_form_after_the_portal_has_died():
    request = _Request(DummyChannel())
    request.gotLength(10)
    request.handleContentChunk(b"name=Mira")
    body = request.content
    request.connectionLost(Failure(ConnectionDone()))
    body.seek(0)
    assert body.read() == b"name=Mira"
