"""Open labelme on a folder. It is GPL, so it is run as a program and never imported."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.labeling.labels import NAMES
from bgvision.system.extras import missing_extra

DEBIAN_PACKAGES = (
    "libgl1 libegl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xinerama0"
)
"""What Qt's wheels load and don't bundle, beyond what these bring with them."""
NO_SCREEN = re.compile(r"could not connect to display", re.IGNORECASE)
NO_LIBRARY = re.compile(r"Qt platform plugin|cannot open shared object|No Qt bindings|xcb-cursor", re.IGNORECASE)


def labelme_command(folder: Path) -> list[str]:
    program = shutil.which(
        "labelme", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    )
    if program is None:
        raise missing_extra("label", f"The labels are in {folder}, but opening them needs labelme")
    return [program, str(folder.resolve()), "--labels", ",".join(NAMES)]


def _no_screen(folder: Path) -> BgvisionError:
    cure = "use a desktop, or --no-gui"
    return BgvisionError("no_display", f"The labels are in {folder}, but there is no screen for labelme; {cure}.")


def open_labelme(folder: Path) -> None:
    command, on_linux = labelme_command(folder), sys.platform == "linux"
    if on_linux and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise _no_screen(folder)
    # OpenCV's GUI build points Qt at its own plug-ins, which crashes labelme.
    environment = {name: value for name, value in os.environ.items() if not (name.startswith("QT_") and "cv2" in value)}
    run = subprocess.run(command, env=environment, check=False, stderr=subprocess.PIPE, text=True, errors="replace")
    if run.returncode == 0:
        return
    if NO_SCREEN.search(run.stderr):
        raise _no_screen(folder)
    cause, cure = f"labelme stopped with status {run.returncode}", "run `labelme` on that folder to see why"
    if on_linux and NO_LIBRARY.search(run.stderr):
        cause = "labelme's window needs system libraries that are missing"
        cure = f"on Debian or Ubuntu, run `sudo apt install {DEBIAN_PACKAGES}`"
    raise BgvisionError("labelme_failed", f"The labels are in {folder}, but {cause}; {cure}.")
