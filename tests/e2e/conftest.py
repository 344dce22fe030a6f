import pytest

from tests.support.browser import chromium
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(new_data):
    with Server(new_data(dreams_per_player=100), "--no-throttle") as server:
        yield server


# Not for the whole session: while Playwright's event loop runs, Django refuses to query.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
