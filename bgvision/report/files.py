"""Pictures and pages carry a mark, and only a file with that mark is ever replaced."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.errors import BgvisionError
from bgvision.system.files import check_writable, is_marked
from bgvision.system.outputs import STAMP, write_output

if TYPE_CHECKING:
    from PIL import Image


def claim(path: Path) -> None:
    """Make sure that `path` can be written, without losing anything of the user's."""
    check_writable(path)
    if path.exists() and not is_marked(path):
        raise BgvisionError("cannot_write", f"{path} exists and bgvision did not make it; choose another name.")


def save_picture(picture: "Image.Image", path: Path, *, failed: bool = False) -> None:
    from PIL.PngImagePlugin import PngInfo

    info, data = PngInfo(), io.BytesIO()
    info.add_text("Software", STAMP)
    if path.suffix.lower() == ".png":
        picture.save(data, "PNG", pnginfo=info, compress_level=3)
    else:
        picture.save(data, "JPEG", quality=88, comment=STAMP)
    write_output(path, data.getvalue(), failed=failed)
