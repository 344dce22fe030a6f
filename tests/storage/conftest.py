import pytest

from tests.support import databases
from tests.support.storage import success


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    return databases.prepared(tmp_path_factory.mktemp("sqlite") / "data")


@pytest.fixture(scope="session")
def model_in_postgresql(tmp_path_factory, cluster):
    return databases.prepared(tmp_path_factory.mktemp("postgresql") / "data", cluster)


@pytest.fixture
def folder(model, tmp_path):
    """A stopped SQLite game."""
    return databases.copy(model, tmp_path / "data")


@pytest.fixture
def in_postgresql(model_in_postgresql, cluster, tmp_path):
    return databases.copy(model_in_postgresql, tmp_path / "served", cluster)


@pytest.fixture(params=["folder", "in_postgresql"], ids=["sqlite", "postgresql"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def saved(model, tmp_path_factory):
    """A backup of the model. Copy it to change it."""
    file = tmp_path_factory.mktemp("saved") / "game.zip"
    success("backup", file, "--data", model.path)
    return file
