"""Write pictures and pages. Each carries a mark, and only a file with that mark is ever replaced."""

from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from PIL import Image

MARK = "made by bgvision"


def cannot_write(path: Path, error: OSError) -> BgvisionError:
    return BgvisionError("cannot_write", f"{path} cannot be written ({error.strerror}); choose another place.")


def claim(path: Path) -> None:
    """Make sure that `path` can be written without losing anything of the user's."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            with path.open("rb") as file:
                if MARK.encode() not in file.read(400):
                    raise BgvisionError(
                        "cannot_write", f"{path} exists and bgvision did not make it; choose another name."
                    )
    except OSError as error:
        raise cannot_write(path, error) from None


def save_picture(picture: "Image.Image", path: Path) -> None:
    from PIL.PngImagePlugin import PngInfo

    claim(path)
    info = PngInfo()
    info.add_text("Software", MARK)
    try:
        if path.suffix.lower() == ".png":
            picture.save(path, "PNG", pnginfo=info, compress_level=3)
        else:
            picture.save(path, "JPEG", quality=88, comment=MARK)
    except OSError as error:
        raise cannot_write(path, error) from None
