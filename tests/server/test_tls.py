import ssl
from contextlib import suppress

import pytest
from twisted.internet.protocol import Protocol, ServerFactory
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from server import certificate
from server.datafolder import CannotStart
from server.portal.tls import SecureFactory
from tests.support.certificates import issue, key_as_pem, new_key
from world.config import Tls


@pytest.mark.parametrize(
    ("chain", "key", "cause"),
    [
        ("", "key.pem", "but no certificate"),
        ("gone.pem", "key.pem", "certificate .*gone.pem does not exist"),
        ("chain.pem", "gone.pem", "key .*gone.pem does not exist"),
        (".", "key.pem", "cannot be read: Is a directory"),
        ("junk", "key.pem", "junk holds no certificate in PEM form"),
        ("chain.pem", "junk", "junk holds no private key in PEM form"),
        ("chain.pem", "", "chain.pem holds no private key"),
        ("chain.pem", "locked.pem", "has a passphrase"),
        ("chain.pem", "other.pem", "other.pem does not match"),
    ],
)
def test_a_bad_certificate_is_refused_with_its_cause(tmp_path, chain, key, cause):
    issue(tmp_path)
    (tmp_path / "junk").write_bytes(b"\x30\x82junk")
    (tmp_path / "other.pem").write_bytes(key_as_pem(new_key()))
    (tmp_path / "locked.pem").write_bytes(key_as_pem(new_key(), b"secret"))
    with pytest.raises(CannotStart, match=cause):
        certificate.check(Tls(certificate=chain, key=key), tmp_path)


class Link:
    """The server's end of a TLS connection, with time in the test's hands."""

    def __init__(self, folder, key="key.pem"):
        self.clock, self.wire = Clock(), StringTransport()
        inner = ServerFactory.forProtocol(Protocol)
        factory = SecureFactory(inner, folder / "chain.pem", folder / key, self.clock)
        self.server = factory.buildProtocol(None)
        self.server.makeConnection(self.wire)

    def shake_hands(self, context):
        incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        client = context.wrap_bio(incoming, outgoing, server_hostname="localhost")
        for _ in range(3):
            with suppress(ssl.SSLWantReadError):
                client.do_handshake()
            if data := outgoing.read():
                self.server.dataReceived(data)
            incoming.write(self.wire.value())
            self.wire.clear()
        return client.version()


def test_the_key_may_share_the_chains_file(tmp_path):
    trust = issue(tmp_path)
    chain = tmp_path / "chain.pem"
    chain.write_bytes((tmp_path / "key.pem").read_bytes() + chain.read_bytes())
    certificate.check(Tls(certificate=str(chain)), tmp_path / "elsewhere")
    assert Link(tmp_path, key="chain.pem").shake_hands(trust) == "TLSv1.3"


@pytest.mark.filterwarnings("ignore:ssl.TLSVersion")
def test_tls_1_2_is_the_oldest(tmp_path):
    trust = issue(tmp_path)
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    assert Link(tmp_path).shake_hands(trust) == "TLSv1.2"
    trust.set_ciphers("ALL:@SECLEVEL=0")
    trust.minimum_version = trust.maximum_version = ssl.TLSVersion.TLSv1_1
    with pytest.raises(ssl.SSLError, match="ALERT_PROTOCOL_VERSION"):
        Link(tmp_path).shake_hands(trust)


def test_a_peer_that_never_finishes_the_handshake_is_dropped(tmp_path):
    issue(tmp_path)
    link = Link(tmp_path)
    link.clock.advance(19)
    link.server.dataReceived(b"\x16\x03")
    assert not link.wire.disconnected
    link.clock.advance(1)
    assert link.wire.disconnected


def test_a_peer_may_be_silent_until_it_owes_a_goodbye(tmp_path):
    trust = issue(tmp_path)
    link = Link(tmp_path)
    link.shake_hands(trust)
    link.clock.advance(3_600)
    link.server.loseConnection()
    assert not link.wire.disconnected
    link.clock.advance(20)
    assert link.wire.disconnected
