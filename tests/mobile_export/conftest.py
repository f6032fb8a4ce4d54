import json
import os
import sys

import pytest

from bgvision.cli import main


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    assert main(["export", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def manifest(kit):
    return json.loads((kit / "manifest.json").read_text())


@pytest.fixture(scope="session")
def reference(kit):
    """Each reference photo's path, and its expected outputs; None where there is no board."""
    photos = json.loads((kit / "reference" / "expected.json").read_text())["photos"]
    assert len(photos) >= 15
    return {kit / "reference" / photo["file"]: photo["expected"] for photo in photos}


@pytest.fixture(params=["ai_edge_litert", "tflite_runtime"])
def runtime(request):
    """A runtime's name, and a Python that has it."""
    python = sys.executable if request.param == "ai_edge_litert" else os.environ.get("BGVISION_TFLITE_PYTHON")
    return request.param, python or pytest.skip("needs BGVISION_TFLITE_PYTHON, a Python that has tflite-runtime 2.14")
