import pytest

from onearm.floor import Floor
from onearm.floor.database import Database


@pytest.fixture(scope="session")
def new_floor_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("floor") / "floor.db"
    Floor.open(path).close()
    return path.read_bytes()


@pytest.fixture
def path(tmp_path, new_floor_bytes):
    """The file of a new floor."""
    path = tmp_path / "floor.db"
    path.write_bytes(new_floor_bytes)
    return path


@pytest.fixture
def file(path):
    """The connection that `floor` uses."""
    return Database(path, furnish=None)


@pytest.fixture
def floor(file):
    with Floor(file) as floor:
        yield floor
