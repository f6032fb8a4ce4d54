import pytest

from bgvision.cli import main


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert main(["export", str(folder)]) == 0
    return folder
