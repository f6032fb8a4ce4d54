"""How a moment is named: by its time in a video, or by its photo."""

import re
from dataclasses import dataclass

CLOCK = re.compile(r"(?:([0-9]{1,3}):)?([0-9]{1,4}):([0-5][0-9](?:[.,][0-9]+)?)")


def clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    start = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{start}:{tenths / 10:04.1f}"


@dataclass(frozen=True)
class Times:
    photos: tuple[str, ...] = ()
    """Their names. Empty for a video."""

    def when(self, time: float) -> str:
        return self.photos[round(time)] if self.photos else clock(time)

    def split(self, text: str) -> tuple[float, str] | None:
        """The time that a text starts with, as `when` writes it, and the rest."""
        if not self.photos:
            if not (found := CLOCK.match(text)):
                return None
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
            return 3600 * hours + 60 * minutes + seconds, text[found.end() :]
        names = [(name, k) for k, photo in enumerate(self.photos) for name in (photo.rpartition(".")[0], photo)]
        fitting = [(len(name), k) for name, k in names if f"{text} ".lower().startswith(f"{name} ".lower())]
        return (max(fitting)[1], text[max(fitting)[0] :]) if fitting else None
