"""On a test server's PYTHONPATH, makes scrypt cheap. Real hashes took a fifth of the suite."""

import hashlib
import os
import time

_scrypt = hashlib.scrypt


def _quick_scrypt(password, **options):
    time.sleep(float(os.environ["SECONDS_TO_HASH"]))
    return _scrypt(password, **options | {"n": 2, "r": 1, "p": 1})


hashlib.scrypt = _quick_scrypt
