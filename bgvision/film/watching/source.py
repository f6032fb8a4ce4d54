"""What is watched: the videos of one match, a folder of photos, or a camera."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.film.watching.video import Frame
from bgvision.system.inputs import find_photos, natural_order

VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".3gp")


@dataclass(frozen=True)
class Film:
    path: Path
    """The folder, or the first video."""
    videos: tuple[Path, ...] = ()
    photos: tuple[Path, ...] = ()
    camera: Iterator[Frame] | None = None

    @property
    def files(self) -> tuple[Path, ...]:
        return self.photos or self.videos


def _in_folder(folder: Path) -> Film:
    found = find_photos([str(folder)])
    if not (error := found[0][1]):
        return Film(folder, photos=tuple(Path(name) for name, _ in found))
    videos = [path for path in folder.iterdir() if path.suffix.lower() in VIDEO_SUFFIXES and path.name[0] != "."]
    if not videos:
        raise error
    return Film(folder, tuple(sorted(videos, key=natural_order)))


def film_at(paths: Sequence[Path]) -> Film:
    """Several paths are the parts of one match, in order."""
    if len(paths) == 1 and paths[0].is_dir():
        return _in_folder(paths[0])
    for path in paths:
        name = path.name if len(paths) > 1 else "This"
        if not path.exists():
            raise BgvisionError("not_found", f"{name} is no file or folder; check the name.")
        if not path.is_file():
            raise BgvisionError("not_a_video", f"{name} is not a plain file; save the video first, and name that.")
    return Film(paths[0], tuple(paths))
