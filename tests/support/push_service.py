"""A push service on loopback, and browsers subscribed to it that decrypt what they are sent.

It follows RFC 8291 and RFC 8292 by hand, and shares no code with the libraries that send.
"""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _decode(text):
    return urlsafe_b64decode(f"{text}==")


def _encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Subscription:
    def __init__(self, origin):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.path = f"/push/{secrets.token_hex(8)}"
        self.fields = {
            "endpoint": origin + self.path,
            "p256dh": _encode(self._point),
            "auth": _encode(self._auth),
        }
        # The headers and body of each request, whatever it was answered.
        self.requests = []

    @property
    def notices(self):
        return [json.loads(self.decrypt(body)) for _, body in self.requests]

    def decrypt(self, body):
        assert len(body) <= 4096
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _key_at(theirs))
        about = b"WebPush: info\0" + self._point + theirs
        secret = HKDF(SHA256(), 32, self._auth, about).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")

    def claims(self, public_key):
        """Those of the last request, which must be signed with this key."""
        token, key = self.requests[-1][0]["Authorization"].removeprefix("vapid t=").split(",")
        assert key.strip() == f"k={public_key}"
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(half) for half in (_decode(signature)[:32], _decode(signature)[32:]))
        verify = _key_at(_decode(public_key)).verify
        verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        return json.loads(_decode(signed.partition(".")[2]))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, headers = service.status, service.headers
        service.subscriptions[self.path].requests.append((self.headers, body))
        service.answers.wait(30)
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *details):
        pass


class PushService(ThreadingHTTPServer):
    """It answers with `status` and `headers`, and not until `answers` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers, self.subscriptions = 201, {}, {}
        self.answers = threading.Event()
        self.answers.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self):
        subscription = Subscription(self.origin)
        self.subscriptions[subscription.path] = subscription
        return subscription

    def __exit__(self, *error):
        self.answers.set()
        self.shutdown()
        self.server_close()
