"""A video or a folder of photos, and how a moment of either is named."""

import re
from dataclasses import dataclass
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.system.inputs import find_photos

CLOCK = re.compile(r"(?:([0-9]{1,3}):)?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]+)?)")


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    start = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{start}:{tenths / 10:04.1f}"


@dataclass(frozen=True)
class Film:
    path: Path
    photos: tuple[Path, ...] = ()
    """Empty for a video."""

    @property
    def files(self) -> tuple[Path, ...]:
        return self.photos or (self.path,)

    def when(self, time: float) -> str:
        return self.photos[round(time)].name if self.photos else clock(time)

    def split_time(self, text: str) -> tuple[float, str] | None:
        """The time that a text starts with, as `when` writes it, and the rest."""
        if not self.photos:
            if not (found := CLOCK.match(text)):
                return None
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
            return 3600 * hours + 60 * minutes + seconds, text[found.end() :]
        names = [(name, k) for k, photo in enumerate(self.photos) for name in (photo.stem, photo.name)]
        fitting = [(len(name), k) for name, k in names if f"{text} ".lower().startswith(f"{name} ".lower())]
        return (max(fitting)[1], text[max(fitting)[0] :]) if fitting else None


def film_at(path: Path) -> Film:
    if path.is_dir():
        found = find_photos([str(path)])
        if error := found[0][1]:
            raise error
        return Film(path, tuple(Path(name) for name, _ in found))
    if not path.exists():
        raise BgvisionError("not_found", "There is no such file or folder; check the name.")
    if not path.is_file():
        raise BgvisionError("not_a_video", "This is not a plain file; save the video first, and name that.")
    return Film(path)
