"""A real MUD client, run in a pseudo-terminal and typed at."""

import codecs
import fcntl
import os
import re
import select
import shutil
import struct
import subprocess
import termios

import pytest

from tests.support.clients import Client

_CONTROL = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a]*\a|[()].|[0-9=>A-Z])|[\r\0\x0f]")
_UNFINISHED_CONTROL = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|\][^\a]*|[()])?\Z")


def installed(program, package):
    found = shutil.which(program) or shutil.which(program, path="/usr/games")
    if not found:
        pytest.skip(f"No {program} here. Install it, as with `apt-get install {package}`.")
    return found


class Terminal(Client):
    """`expect` reads what is shown, less the control sequences. `raw` keeps those too."""

    def __init__(self, home, *command, locale=None, encoding="utf-8"):
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 100, 0, 0))
        environment = {"HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self._process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=home,
            env=environment | (locale or {}) | {"PATH": os.environ["PATH"]},
            start_new_session=True,
        )
        os.close(slave)
        self.raw = self._held = ""
        self._encoding = encoding
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode

    def send(self, line):
        os.write(self._master, f"{line}\r".encode(self._encoding))

    def _receive(self, timeout):
        if not select.select([self._master], [], [], timeout)[0]:
            raise TimeoutError
        try:
            text = self._decode(os.read(self._master, 65_536))
        except OSError:
            return None
        self.raw += text
        text = self._held + text
        cut = found.start() if (found := _UNFINISHED_CONTROL.search(text)) else len(text)
        self._held = text[cut:]
        return _CONTROL.sub("", text[:cut])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()
        os.close(self._master)
