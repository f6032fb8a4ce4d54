import base64
import json
import shutil

import pytest

from bgvision.errors import BgvisionError
from bgvision.labeling.folder import load_folder


@pytest.fixture
def reread(seat, tmp_path):
    """Changes the sample's label file, and loads it again."""
    shutil.copy(seat, tmp_path)

    def run(change, encoding="utf-8"):
        document = json.loads(seat.with_suffix(".json").read_text())
        change(document)
        (tmp_path / "seat.json").write_text(json.dumps(document), encoding=encoding)
        (labelled,) = load_folder(tmp_path)
        assert labelled.photo().rgb.shape[1] == document["imageWidth"]
        return labelled.labels

    return run


def checkers(document, name=("light", "dark")):
    return [shape for shape in document["shapes"] if shape["label"] in name]


def shuffled_corners(document):
    for half in document["shapes"][:2]:
        half["points"] = [half["points"][k] for k in (2, 0, 1, 3)]
    document["shapes"].reverse()


def other_case(document):
    for shape in document["shapes"]:
        shape["label"] = f" {shape['label'].upper()}"


def rectangles(document):
    for shape in checkers(document):
        (x, y), (edge, _) = shape["points"]
        shape.update(shape_type="rectangle", points=[[edge, y - (edge - x)], [2 * x - edge, y + (edge - x)]])


def windows_path(document):
    document["imagePath"] = "..\\Photos\\seat.jpg"


@pytest.mark.parametrize("change", [shuffled_corners, other_case, rectangles, windows_path])
def test_what_labelme_may_save_reads_the_same(reread, change, seat_labels):
    labels = reread(change, "utf-8-sig")
    assert (labels.layout(), labels.dice()) == (seat_labels.layout(), seat_labels.dice())


def test_an_embedded_image_needs_no_file(reread, seat, seat_labels):
    embedded = {"imagePath": "gone.jpg", "imageData": base64.b64encode(seat.read_bytes()).decode()}
    assert reread(lambda document: document.update(embedded)).layout() == seat_labels.layout()


def two_colours_on_a_point(document):
    del document["shapes"][document["shapes"].index(checkers(document, "dark")[0])]
    document["shapes"].append({**checkers(document, "light")[0], "label": "dark"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d["shapes"].extend(checkers(d, "light")), r"shape \d+ \(light, at .* makes 16 light"),
        (lambda d: d["shapes"].pop(0), "only one half"),
        (lambda d: d["shapes"][1]["points"].pop(), r"shape 2 \(half\)"),
        (lambda d: d["shapes"][4].update(label="white"), "shape 5 has the unknown label 'white'"),
        (lambda d: d["shapes"][4].update(points=[]), "shape 5"),
        (two_colours_on_a_point, "shares a point"),
        (lambda d: d.update(imageWidth=300), "turned or resized"),
        (lambda d: d["flags"].update(bgvision_format_2=True), "newer bgvision"),
    ],
)
def test_a_mistake_names_the_file_and_the_shape(reread, change, message):
    with pytest.raises(BgvisionError, match=f"seat.json: .*{message}"):
        reread(change)
