"""Write upright JPEG copies with the reader's guess as labels, and open labelme on them."""

import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.extras import missing_extra
from bgvision.labeling.labelme_file import labelme_json
from bgvision.labeling.labels import NAMES, Labels, labels_of
from bgvision.vision.photo import load_photo

COPY_SIDE = 4096
OUR_COPY = re.compile(r"(check|sure)-.*-[0-9a-f]{8}")


def prelabel(source: Path, folder: Path, options: Options) -> str:
    """Returns "check", "sure" or "kept". Names start with that word, so labelme lists doubtful photos first.

    They end with a digest of the original, by which a photo that already has a label is known and left alone.
    """
    if OUR_COPY.fullmatch(source.stem) and (folder / f"{source.stem}.json").exists():
        return "kept"
    photo = load_photo(source, COPY_SIDE)
    digest = hashlib.sha256(source.read_bytes()).hexdigest()[:8]
    if any(folder.glob(f"*-{digest}.json")):
        return "kept"
    copy = io.BytesIO()
    Image.fromarray(photo.rgb).save(copy, "JPEG", quality=95)
    analysis, _ = analyze_photo(io.BytesIO(copy.getvalue()), options)
    labels = labels_of(analysis.reading) if analysis.reading else Labels(np.zeros((0, 4, 2)))
    verdict = "sure" if analysis.layout_sure and analysis.dice_sure else "check"
    stem = re.sub(r"[^\w.]+", "_", source.stem)[:50]
    name = f"{verdict}-{stem}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / f"{name}.jpg").exists():
        (folder / f"{name}.partial").write_bytes(copy.getvalue())
        (folder / f"{name}.partial").replace(folder / f"{name}.jpg")
    with (folder / f"{name}.json").open("x", encoding="utf-8") as file:
        file.write(labelme_json(labels, f"{name}.jpg", (photo.rgb.shape[1], photo.rgb.shape[0])))
    return verdict


def labelme_command(folder: Path) -> list[str]:
    """labelme is GPL, so it is run as a program and never imported."""
    program = shutil.which(
        "labelme", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    )
    if program is None:
        raise missing_extra("label", f"The labels are in {folder}, but opening them needs labelme")
    return [program, str(folder.resolve()), "--labels", ",".join(NAMES)]


def open_labelme(folder: Path) -> None:
    command = labelme_command(folder)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise BgvisionError(
            "no_display", f"The labels are in {folder}, but there is no screen for labelme; use a desktop, or --no-gui."
        )
    # OpenCV's GUI build points Qt at its own plug-ins, which crashes labelme.
    environment = {name: value for name, value in os.environ.items() if not (name.startswith("QT_") and "cv2" in value)}
    if status := subprocess.run(command, env=environment, check=False).returncode:
        raise BgvisionError(
            "labelme_failed",
            f"labelme stopped with status {status}; the labels are in {folder}, so run `labelme` on it to see why.",
        )
