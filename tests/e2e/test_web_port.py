"""The websocket, without a browser."""

import pytest
from websockets.exceptions import InvalidStatus


@pytest.mark.parametrize("origin", ["https://example.com", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_open_the_socket(server, origin):
    with pytest.raises(InvalidStatus):
        server.websocket(origin=origin)


@pytest.mark.parametrize("message", ["look", "[]", '["text", [1], {}]', "[" * 5_000, b"\xff"])
def test_a_malformed_message_is_explained(server, message):
    client = server.websocket()
    client.socket.send(message)
    client.expect("A message has the form")
    client.send("who")
    client.expect("online")
