"""Certificates for localhost, from an authority that the test makes."""

import ssl
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


def key_as_pem(key, passphrase=None):
    lock = serialization.NoEncryption()
    if passphrase:
        lock = serialization.BestAvailableEncryption(passphrase)
    return key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, lock)


def _signed(subject, key, issuer, issuers_key):
    now = datetime.now(UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(x509.Name.from_rfc4514_string(f"CN={subject}"))
        .issuer_name(x509.Name.from_rfc4514_string(f"CN={issuer}"))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(x509.BasicConstraints(subject != "localhost", None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(subject)]), critical=False)
        .sign(issuers_key, hashes.SHA256())
        .public_bytes(PEM)
    )


def issue(folder):
    """Writes chain.pem and key.pem. Returns a client's context that trusts only their root."""
    root, middle, own = new_key(), new_key(), new_key()
    chain = _signed("localhost", own, "middle", middle) + _signed("middle", middle, "root", root)
    (folder / "chain.pem").write_bytes(chain)
    (folder / "key.pem").write_bytes(key_as_pem(own))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=_signed("root", root, "root", root).decode())
    return context


def offer_tls(data):
    """Set a data folder up for TLS on a free port."""
    config = data / "dreamhall.toml"
    lines = '[tls]\ncertificate = "chain.pem"\nkey = "key.pem"\nport = 0\n'
    config.write_text(config.read_text().replace("[tls]\n", lines))
    return issue(data)


def tls_port(server):
    return int("".join(server.output).partition("TLS on port ")[2].split()[0])
