"""A real nginx on loopback, with the block that docs/operators/site.md tells operators to use."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.processes import eventually

_DOCS = Path(__file__).parents[2] / "docs/operators/site.md"
_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


@contextmanager
def nginx(folder, web_port):
    """Gives its port."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        pytest.skip("No nginx on PATH. Install it, as with `apt-get install nginx-light`.")
    (location,) = re.findall(r"```nginx\n(.*?)```", _DOCS.read_text(), re.DOTALL)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    location = location.replace(":4001", f":{web_port}")
    (folder / "nginx.conf").write_text(_CONFIG.format(port=port, location=location))
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        # It writes this once it is listening.
        assert eventually((folder / "nginx.pid").exists)
        yield port
    finally:
        process.terminate()
        process.wait(30)
