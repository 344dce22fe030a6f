"""Loads and checks the operator's certificate, for telnet over TLS."""

from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL

from server.datafolder import CannotStart
from world.config import Tls

# For TLS 1.2. Every suite of 1.3 is sound.
_CIPHERS = b"ECDHE+AESGCM:ECDHE+CHACHA20"


def check(tls: Tls, folder: Path) -> None:
    """Called before anything starts, if a certificate or a key is named."""
    load(*paths(tls, folder))


def paths(tls: Tls, folder: Path) -> tuple[Path, Path]:
    """Of the chain and the key. With no key named, it is looked for in the chain's file."""
    if not tls.certificate:
        raise CannotStart("A key is named under [tls] in dreamhall.toml, but no certificate.")
    return folder / tls.certificate, folder / (tls.key or tls.certificate)


def load(chain_path: Path, key_path: Path) -> SSL.Context:
    own, *issuers = _chain(chain_path)
    key = _key(key_path)
    if key.public_key() != own.public_key():
        raise CannotStart(
            f"The TLS key {key_path} does not match the first certificate in {chain_path}."
        )
    context = SSL.Context(SSL.TLS_SERVER_METHOD)
    context.set_min_proto_version(SSL.TLS1_2_VERSION)
    context.set_options(SSL.OP_NO_RENEGOTIATION | SSL.OP_NO_COMPRESSION)
    context.set_mode(SSL.MODE_RELEASE_BUFFERS)
    context.set_cipher_list(_CIPHERS)
    try:
        context.use_certificate(own)
        for issuer in issuers:
            context.add_extra_chain_cert(issuer)
        context.use_privatekey(key)
    except (SSL.Error, TypeError) as error:
        raise CannotStart(f"The TLS certificate {chain_path} cannot be used: {error}") from None
    return context


def _read(path: Path, what: str) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise CannotStart(f"The TLS {what} {path} does not exist.") from None
    except PermissionError:
        raise CannotStart(
            f"The TLS {what} {path} cannot be read by the user who runs the game. "
            'Name a copy that can be: see "Going public" in docs/operators/operating.md.'
        ) from None
    except OSError as error:
        raise CannotStart(f"The TLS {what} {path} cannot be read: {error.strerror}.") from None


def _chain(path: Path) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(_read(path, "certificate"))
    except ValueError:
        raise CannotStart(f"{path} holds no certificate in PEM form.") from None


def _key(path: Path) -> Any:
    try:
        return load_pem_private_key(_read(path, "key"), password=None)
    except TypeError:
        raise CannotStart(f"The TLS key {path} has a passphrase. Name one without.") from None
    except (ValueError, UnsupportedAlgorithm):
        raise CannotStart(f"{path} holds no private key in PEM form.") from None
