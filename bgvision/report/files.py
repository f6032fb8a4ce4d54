"""Pictures as outputs."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.system.outputs import STAMP, write_output

if TYPE_CHECKING:
    from PIL import Image


def save_picture(picture: "Image.Image", path: Path, *, failed: bool = False) -> None:
    from PIL.PngImagePlugin import PngInfo

    info, data = PngInfo(), io.BytesIO()
    info.add_text("Software", STAMP)
    if path.suffix.lower() == ".png":
        picture.save(data, "PNG", pnginfo=info, compress_level=3)
    else:
        picture.save(data, "JPEG", quality=88, comment=STAMP)
    write_output(path, data.getvalue(), failed=failed)
