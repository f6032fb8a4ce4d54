"""Pictures and pages carry a mark, and only a file with that mark is ever replaced."""

from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.errors import BgvisionError
from bgvision.system.files import MARK, check_writable, is_marked, whole_file

if TYPE_CHECKING:
    from PIL import Image


def claim(path: Path) -> None:
    """Make sure that `path` can be written, without losing anything of the user's."""
    check_writable(path)
    if path.exists() and not is_marked(path):
        raise BgvisionError("cannot_write", f"{path} exists and bgvision did not make it; choose another name.")


def save_picture(picture: "Image.Image", path: Path) -> None:
    from PIL.PngImagePlugin import PngInfo

    claim(path)
    info = PngInfo()
    info.add_text("Software", MARK)
    with whole_file(path) as file:
        if path.suffix.lower() == ".png":
            picture.save(file, "PNG", pnginfo=info, compress_level=3)
        else:
            picture.save(file, "JPEG", quality=88, comment=MARK)
