import pytest

from onearm.floor import Floor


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
def floor(path):
    with Floor.open(path) as floor:
        yield floor
