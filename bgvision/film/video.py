"""A video's frames in order, decoded by PyAV one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from bgvision.errors import BgvisionError
from bgvision.vision.photo import SHORTEST_SIDE

CONTAINERS = "mov,matroska,avi,mpegts,mpeg,asf,flv"
"""FFmpeg would also follow a playlist to other files."""


@dataclass(frozen=True)
class Frame:
    time: float
    picture: av.VideoFrame

    def rgb(self, long_side: int, scaler: VideoReformatter | None = None) -> np.ndarray:
        """Upright, and reduced to at most that size. A `scaler` keeps its tables from one frame to the next."""
        picture = self.picture
        scale = min(1, long_side / max(picture.width, picture.height))
        width, height = (2 * round(side * scale / 2) for side in (picture.width, picture.height))
        small = (scaler or VideoReformatter()).reformat(
            picture, width, height, "rgb24", interpolation="AREA", threads=1
        )
        return np.ascontiguousarray(np.rot90(small.to_ndarray(), round(picture.rotation / 90)))


class Video:
    def __init__(self, path: Path) -> None:
        cure = "give an MP4 or MOV file, copied whole from the phone, or a folder of photos"
        refusal = BgvisionError("not_a_video", f"The file is no video, or is cut short; {cure}.")
        try:
            self.container = av.open(
                str(path.resolve()), options={"format_whitelist": CONTAINERS}, metadata_errors="replace"
            )
        except av.FFmpegError:
            raise refusal from None
        stream = self.container.streams.best("video")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            self.container.close()
            raise refusal
        if 0 < min(stream.width, stream.height) < SHORTEST_SIDE:
            self.container.close()
            cause = f"The video is only {stream.width} by {stream.height} pixels, too small to count checkers"
            raise BgvisionError("too_small", f"{cause}; use the original.")
        self.stream = stream
        self.stream.thread_type = "AUTO"
        self.tick = float(stream.time_base or 0)
        self.start = (stream.start_time or 0) * self.tick
        self.seconds = stream.duration * self.tick if stream.duration else (self.container.duration or 0) / av.time_base
        self.reached = 0.0
        """The end of the last frame that could be decoded."""

    def close(self) -> None:
        self.container.close()

    def _pictures(self) -> Iterator[av.VideoFrame]:
        """What is damaged is passed over, and shows as a stretch with no frames."""
        try:
            for packet in self.container.demux(self.stream):
                try:
                    yield from self.stream.decode(packet)
                except av.InvalidDataError:
                    continue
        except av.FFmpegError:
            return

    def frames(self, after: float | None = None) -> Iterator[Frame]:
        if after:
            self.container.seek(int((after + self.start) / self.tick), stream=self.stream)
        for picture in self._pictures():
            time = self.reached if picture.pts is None else picture.pts * self.tick - self.start
            self.reached = time + picture.duration * self.tick
            if after is None or time > after:
                yield Frame(time, picture)
