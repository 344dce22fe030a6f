import pytest


@pytest.fixture
def ada(game):
    """A builder, in the Hall of her open Dream, with a Cellar below it."""
    return game.create(
        "Ada", "dream new Manor", "room name Hall", "dig Cellar=down,up", "dream open"
    )


@pytest.fixture
def bo(game, ada):
    return game.create("Bo", "goto Manor")


@pytest.fixture
def cue(ada):
    def write(*lines, name="test"):
        told = ada.do(f"cue {name}=" + "%r".join(lines))
        assert f"the cue {name}." in told, told
        return told

    return write
