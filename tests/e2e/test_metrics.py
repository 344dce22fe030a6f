"""What Prometheus is told, and that nobody else is."""

import math
import os
import re
import signal
import socket
import time
from http.client import HTTPConnection

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from server import control
from server.datafolder import DataFolder
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.storage import ANY_PORTS, refusal


def get(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", "/metrics")
    with connection.getresponse() as answer:
        found = answer.status, answer.read().decode()
    connection.close()
    return found


def with_metrics(data, settings):
    file = data / "dreamhall.toml"
    file.write_text(file.read_text().replace("\n[metrics]", f"\n[metrics]\n{settings}"))
    return data


@pytest.fixture(scope="module")
def server(new_data):
    with Server(with_metrics(new_data(), "port = 0")) as server:
        address = re.search(
            r"Metrics are at http://127.0.0.1:(\d+)/metrics", "".join(server.output)
        )
        server.metrics_port, server.folder = int(address[1]), DataFolder(server.data)
        yield server


def read(server, name, **labels):
    for family in text_string_to_metric_families(get(server.metrics_port)[1]):
        for sample in family.samples:
            if (sample.name, sample.labels) == (f"dreamhall_{name}", labels):
                return sample.value
    return None


def test_a_stopped_game_shows_as_a_queue_and_then_as_a_stall_and_a_delay(server):
    mira, game = server.create("Mira"), control.ask(server.folder, control.STATUS).game.pid
    assert eventually(lambda: read(server, "characters") == 1)
    waited = read(server, "delay_seconds_sum")
    stalled = read(server, "stall_seconds_sum", process="game")
    os.kill(game, signal.SIGSTOP)
    try:
        for _ in range(3):
            mira.send(":waits.")
        assert eventually(lambda: read(server, "queued", queue="lines") == 3)
        time.sleep(1.1)
    finally:
        os.kill(game, signal.SIGCONT)
    assert eventually(lambda: read(server, "queued", queue="lines") == 0)
    assert read(server, "delay_seconds_sum") > waited + 1
    assert read(server, "delay_seconds_count") > read(server, "delay_seconds_bucket", le="1.0")
    assert eventually(lambda: read(server, "stall_seconds_sum", process="game") > stalled + 1)
    assert read(server, "queued", queue="cues") == 0


def test_the_age_of_the_backup(server):
    assert eventually(lambda: read(server, "backup_age_seconds") < 600)
    (backup,) = server.folder.daily_backups()
    os.utime(backup, (0, time.time() - 90_000))
    assert 90_000 <= read(server, "backup_age_seconds") < 90_600
    backup.unlink()
    assert read(server, "backup_age_seconds") == math.inf


def test_counts_outlast_the_portal(server):
    server.create("Tobias")
    assert eventually(lambda: read(server, "delay_seconds_count") > 0)
    lines = read(server, "delay_seconds_count")
    os.kill(control.ask(server.folder, control.STATUS).portal.pid, signal.SIGKILL)
    server.wait_for(" is back")
    assert eventually(lambda: read(server, "state", state="ready") == 1)
    assert read(server, "restarts_total", process="portal") == 1
    assert read(server, "restarts_total", process="game") == 0
    assert read(server, "delay_seconds_count") >= lines
    assert read(server, "portal_process_resident_memory_bytes") > 10**7


def test_it_is_on_loopback_alone_and_not_on_the_web_port(server):
    open_to = {each.laddr for each in psutil.Process(server.process.pid).net_connections()}
    assert {ip for ip, port in open_to if port == server.metrics_port} == {"127.0.0.1"}
    assert get(server.web_port)[0] == 404


def test_a_reload_does_not_change_it(server):
    settings = server.folder.config_file.read_text()
    server.folder.config_file.write_text(settings.replace("\nport = 0", ""))
    assert "To change [metrics], stop the server" in refusal("reload", "--data", server.data)
    server.folder.config_file.write_text(settings)


def test_a_port_that_is_taken_or_a_bad_address_is_refused(new_data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        data = with_metrics(new_data(), f"port = {taken.getsockname()[1]}")
        assert "in use. Try another port or bind under [metrics]" in refusal(
            "--data", data, *ANY_PORTS
        )
    assert "'nowhere'" in refusal("--data", with_metrics(data, 'bind = "nowhere"'), *ANY_PORTS)
