"""Each private part of a library that `world.internals` relies on is still as it was."""

import ast
import socket
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pytest
from autobahn.twisted.websocket import WebSocketServerFactory
from django.db import connection
from django.db.models.signals import post_delete, post_save
from django.test.utils import CaptureQueriesContext
from twisted.internet import protocol, tcp
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.ssl import CertificateOptions, DefaultOpenSSLContextFactory
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.protocols.tls import TLSMemoryBIOFactory
from twisted.web.http_headers import Headers
from twisted.web.resource import Resource
from twisted.web.server import Site

from tests.support import certificates
from world.internals import evennia_parts, rows, sockets, steady_timers, twisted_parts
from world.internals.late_begin import LateAtomic, LateBegin
from world.internals.prepared import Prepared
from world.internals.websockets import ServerSocket
from world.records.models import CharacterRecord, KeptNotice

ROOT = Path(__file__).parent.parent
NOON = datetime(2200, 1, 4, 12, tzinfo=UTC)


def in_a_new_python(script):
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_no_other_folder_uses_a_private_name_that_is_not_ours():
    packages = ("commands", "features", "server", "typeclasses", "web", "world")
    defined, used = {"_meta", "_default_manager", "_replace", "_asdict"}, {}
    for path in (path for name in packages for path in (ROOT / name).rglob("*.py")):
        if path.parent.name == "internals":
            continue
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                    defined.add(name)
                case ast.Name(id=name, ctx=ast.Store()):
                    defined.add(name)
                case ast.Attribute(attr=name, ctx=ast.Store(), value=ast.Name(id="self")):
                    defined.add(name)
                case ast.Attribute(attr=name) if name[0] == "_" and not name.endswith("__"):
                    used[name] = path
    assert {name: path for name, path in used.items() if name not in defined} == {}


@pytest.mark.parametrize(
    "shape",
    [
        lambda found: found,
        lambda found: found.select_related("account"),
        lambda found: found.values("name", "last_seen"),
        lambda found: found.values_list("name", flat=True),
    ],
)
def test_a_prepared_query_answers_as_django_does(shape, mira, tobias, monkeypatch):
    def query(pk):
        return shape(CharacterRecord.objects.filter(pk=pk))

    ids = [player.session.character.id for player in (mira, tobias)]
    expected, prepared = [list(query(pk)) for pk in ids], Prepared(query)
    assert prepared(0) == []
    monkeypatch.setattr("django.db.models.sql.compiler.SQLCompiler.as_sql", None)
    assert [prepared(pk) for pk in ids] == expected
    assert [len(found) for found in expected] == [1, 1]


@pytest.mark.parametrize(
    ("ids", "named"), [((), {"pk": 1}), ((1,), {"pk": 1}), ((), {}), ((1, 2), {})]
)
def test_a_prepared_query_takes_each_id_by_position(ids, named):
    prepared = Prepared(lambda pk: CharacterRecord.objects.filter(pk=pk))
    for call in (prepared, prepared.first):
        with pytest.raises(TypeError, match="by position only"):
            call(*ids, **named)


@pytest.fixture
def kept(mira):
    return KeptNotice.insert(character_id=mira.session.character.id, at=NOON, spans=[["Hello"]])


@pytest.fixture
def signals():
    heard = []

    def hear(**details):
        heard.append(details)

    for signal in (post_save, post_delete):
        signal.connect(hear, KeptNotice)
    yield heard
    for signal in (post_save, post_delete):
        signal.disconnect(hear, KeptNotice)


def test_an_inserted_record_is_what_django_would_load(kept):
    def contents(record):
        return vars(record) | {"_state": {"fields_cache": {}} | vars(record._state)}

    assert contents(kept) == contents(KeptNotice.objects.get(pk=kept.pk))


def test_a_changed_record_is_stored_and_announced_as_by_save(kept, signals):
    kept.change(spans=[["Goodbye"]])
    assert KeptNotice.objects.get(pk=kept.pk).spans == [["Goodbye"]]
    kept.save(update_fields=["spans"])
    ours, djangos = signals
    assert ours | {"using": "default"} == djangos


def test_rows_are_deleted_unread_in_one_query(kept, signals):
    with CaptureQueriesContext(connection) as queries:
        rows.delete_unread(KeptNotice.objects.filter(pk=kept.pk))
    assert (len(queries), signals) == (1, [])
    assert not KeptNotice.objects.filter(pk=kept.pk).exists()


@pytest.fixture
def empty_database():
    from django.db import connections
    from django.db.utils import ConnectionHandler

    options = {"transaction_mode": "IMMEDIATE"}
    chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:", "OPTIONS": options}
    usual, empty = connections["default"], ConnectionHandler({"default": chosen})["default"]
    connections["default"] = empty
    yield empty
    connections["default"] = usual
    empty.connection.close()


def test_sqlite_begins_at_the_first_write_and_still_rolls_back(empty_database):
    from django.db.transaction import atomic, set_rollback

    cursor, watch = empty_database.cursor(), LateBegin()
    with empty_database.execute_wrapper(watch), atomic():
        cursor.execute("SELECT 1")
        assert not empty_database.connection.in_transaction
        assert not watch.has_written
        cursor.execute("CREATE TABLE lamps (id)")
        assert empty_database.connection.in_transaction
        assert watch.has_written
        set_rollback(True)
    assert empty_database.introspection.table_names() == []


@pytest.mark.parametrize(
    ("lamp", "ending"), [(1, "commit"), (1, "raise"), (1, "roll back"), (1, "hook"), (2, "commit")]
)
def test_our_atomic_leaves_all_as_djangos_does(empty_database, lamp, ending):
    """There is no lamp 2, which is found out only at the commit."""
    from django.db import IntegrityError
    from django.db.transaction import atomic, on_commit, set_rollback

    cursor = empty_database.cursor()
    cursor.execute("CREATE TABLE lamps (id PRIMARY KEY)")
    cursor.execute("INSERT INTO lamps VALUES (1)")
    cursor.execute("CREATE TABLE wicks (lamp REFERENCES lamps DEFERRABLE INITIALLY DEFERRED)")

    def state():
        held = vars(empty_database).items()
        flags = {key: value for key, value in held if isinstance(value, bool)}
        return flags, len(empty_database.atomic_blocks), empty_database.connection.in_transaction

    def play(transaction):
        seen = []
        try:
            with transaction:
                with atomic():
                    cursor.execute("INSERT INTO wicks VALUES (%s)", [lamp])
                seen.append(state())
                set_rollback(ending == "roll back")
                if ending == "hook":
                    on_commit(lambda: seen.append("hook"))
                if ending == "raise":
                    raise KeyError
        except (KeyError, IntegrityError) as error:
            seen.append(type(error))
        return seen, state(), cursor.execute("DELETE FROM wicks RETURNING lamp").fetchall()

    assert play(LateAtomic(empty_database)) == play(atomic())
    assert empty_database.execute_wrappers == []


def test_the_first_write_may_be_of_many_rows(empty_database):
    from django.db.transaction import atomic, set_rollback

    cursor = empty_database.cursor()
    cursor.execute("CREATE TABLE lamps (id)")
    with empty_database.execute_wrapper(LateBegin()), atomic():
        cursor.executemany("INSERT INTO lamps VALUES (%s)", [(1,), (2,)])
        set_rollback(True)
    assert cursor.execute("SELECT * FROM lamps").fetchall() == []


def test_tables_laid_out_at_once_are_those_that_migrating_makes(empty_database):
    from django.db.migrations.executor import MigrationExecutor

    from world.internals import new_tables

    def columns():
        found = empty_database.cursor().execute("PRAGMA table_info(django_content_type)")
        return {row[1:] for row in found.fetchall()}

    executor = MigrationExecutor(empty_database)
    goal = executor.loader.graph.leaf_nodes("contenttypes")
    migrations = [each for each, _ in executor.migration_plan(goal)]
    executor.migrate(goal)
    migrated = columns()
    for table in ("django_content_type", "django_migrations"):
        empty_database.cursor().execute(f"DROP TABLE {table}")

    new_tables.lay_out(migrations)
    assert columns() == migrated
    assert {name for name, *_ in migrated} == {"id", "app_label", "model"}
    assert MigrationExecutor(empty_database).migration_plan(goal) == []


def test_evennia_keeps_the_ids_of_what_stands_in_a_room(mira, tobias):
    here = [player.session.character for player in (mira, tobias)]
    assert set(evennia_parts.content_ids(here[0].room)) == {each.id for each in here}


def test_evennia_loads_as_a_portal():
    script = """
import django, evennia
from world.internals import evennia_parts
django.setup()
assert evennia.PORTAL_SESSION_HANDLER is None
evennia_parts.load(portal_mode=True)
print(evennia.PORTAL_SESSION_HANDLER is not None, evennia.SERVER_SESSION_HANDLER is None)"""
    assert in_a_new_python(script).endswith("True True")


def test_inflect_takes_its_type_guards_from_where_they_are_turned_off():
    script = """
from world.internals.type_guards import skip_type_guards
skip_type_guards()
import inflect
print(inflect.typechecked(len) is len, inflect.engine().plural("fox"))"""
    assert in_a_new_python(script) == "True foxes"


def test_a_transport_shows_what_it_has_queued_and_can_be_written_past():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        transport = tcp.Connection(ours, protocol.Protocol(), Mock())
        transport.connected = True
        sockets.write_at_once(transport, b"now")
        assert (theirs.recv(9), sockets.is_behind(transport)) == (b"now", False)

        transport.write(b"first ")
        sockets.write_at_once(transport, b"second")
        assert (sockets.queued(transport), sockets.is_behind(transport)) == (12, True)
        transport.writeSomeData = lambda data: ours.send(data[:2])
        transport.doWrite()
        assert (theirs.recv(9), sockets.queued(transport)) == (b"fi", 10)
        assert [sockets.abort(transport), sockets.abort(transport)] == [True, False]


def test_timers_follow_the_monotonic_clock(monkeypatch):
    reactor = SelectReactor()
    monkeypatch.setattr(steady_timers, "time", Mock(monotonic=lambda: 100.0))
    steady_timers.install(reactor)
    assert reactor.callLater(5, print).getTime() == 105
    reactor.waker.connectionLost(None)


def http_channel():
    site = Site(Resource(), reactor=Clock())
    channel = twisted_parts.RefusingChannel()
    channel.site, channel.callLater = site, site.reactor.callLater
    channel.requestFactory = lambda *_, **__: Mock(requestHeaders=Headers())
    channel.makeConnection(StringTransport())
    return channel


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_refused_request_is_not_told_to_continue(is_refused):
    channel = http_channel()
    channel.is_refused = is_refused
    channel.dataReceived(b"POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n")
    assert (b"100 Continue" in channel.transport.value()) is not is_refused


@pytest.mark.parametrize(("forgets", "timeout"), [(False, 15), (True, None)])
def test_the_timeout_from_before_a_request_can_be_forgotten(forgets, timeout):
    channel = http_channel()
    channel.setTimeout(15)
    channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    if forgets:
        channel.forget_saved_timeout()
    channel.requestDone(channel.requests[0])
    assert channel.timeOut == timeout


def test_the_pool_s_connections_are_not_logged():
    endpoint = Mock()
    twisted_parts.quiet_pool(Clock()).getConnection("game", endpoint)
    assert endpoint.connect.call_args.args[0].noisy is False


def test_tls_tells_when_its_handshake_is_done(tmp_path):
    clock, inner = Clock(), protocol.Factory.forProtocol(protocol.Protocol)
    certificates.issue(tmp_path)
    served = DefaultOpenSSLContextFactory(str(tmp_path / "key.pem"), str(tmp_path / "chain.pem"))
    server = TLSMemoryBIOFactory(served, False, inner, clock)
    client = TLSMemoryBIOFactory(CertificateOptions(), True, inner, clock)
    ends = [factory.buildProtocol(None) for factory in (client, server)]
    for end in ends:
        end.makeConnection(StringTransport())
    assert not twisted_parts.has_shaken_hands(ends[1])
    for sender, receiver in [ends, ends[::-1], ends]:
        sent = sender.transport.value()
        sender.transport.clear()
        receiver.dataReceived(sent)
    assert twisted_parts.has_shaken_hands(ends[1])
    assert twisted_parts.clock_of(server) is clock


@pytest.fixture
def websocket():
    link = ServerSocket()
    link.factory = WebSocketServerFactory(reactor=Clock())
    link.factory.setProtocolOptions(maxMessagePayloadSize=4, openHandshakeTimeout=0)
    link.makeConnection(StringTransport())
    link.registerProducer(Mock(), True)
    link.dataReceived(
        b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert link.state == link.STATE_OPEN
    return link


@pytest.mark.parametrize("length", [4, 5])
def test_a_websocket_hears_of_a_large_message_from_its_header(websocket, length):
    websocket.on_too_large = Mock()
    websocket.dataReceived(bytes([0x81, 0x80 | length, 0, 0, 0, 0]))
    assert websocket.on_too_large.called is (length > 4)


def test_a_failed_websocket_is_closed(websocket):
    websocket.fail(1008, "No.")
    assert (websocket.failedByMe, websocket.state) == (True, websocket.STATE_CLOSED)
