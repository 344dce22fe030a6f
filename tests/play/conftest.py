import gc

import pytest


@pytest.fixture(scope="session", autouse=True)
def _spare_the_collector(engine):
    """As the game does: what is loaded by now lives for good, and need not be searched again."""
    gc.freeze()
