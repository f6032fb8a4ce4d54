"""A video's frames in order, decoded by PyAV one at a time, on a clock that only runs forwards."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from bgvision.errors import BgvisionError
from bgvision.vision.photo import SHORTEST_SIDE

CONTAINERS = "mov,matroska,avi,mpegts,mpeg,asf,flv"
"""FFmpeg would also follow a playlist to other files."""
INDEXED = ("mov", "matroska")
"""Their time stamps run in order from start to end, so they can be sought by. Others may be joined, or reordered."""
LONGEST_STEP = 10
"""Seconds. In other containers a longer step between two time stamps is where two films were joined."""
MISSING_SECONDS = 2


@dataclass(frozen=True)
class Frame:
    time: float
    picture: av.VideoFrame

    def _size(self, long_side: int) -> tuple[int, int]:
        scale = min(1, long_side / max(self.picture.width, self.picture.height))
        return 2 * round(self.picture.width * scale / 2), 2 * round(self.picture.height * scale / 2)

    def _upright(self, rgb: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(np.rot90(rgb, round(self.picture.rotation / 90)))

    def rgb(self, long_side: int) -> np.ndarray:
        """Upright, and reduced to at most that size."""
        small = self.picture.reformat(*self._size(long_side), "rgb24", interpolation="AREA", threads=1)
        return self._upright(small.to_ndarray())

    def thumbnail(self, long_side: int, scaler: VideoReformatter) -> np.ndarray:
        """The same from a few samples a pixel, so that 4K costs no more. A `scaler` keeps its tables for the next."""
        width, height = self._size(long_side)
        sampled = scaler.reformat(self.picture, 2 * width, 2 * height, "yuv420p", interpolation="POINT", threads=1)
        rgb = cv2.cvtColor(sampled.to_ndarray(), cv2.COLOR_YUV2RGB_I420)
        return self._upright(cv2.resize(rgb, (width, height), interpolation=cv2.INTER_AREA))


def _opened(path: Path) -> av.container.InputContainer:
    try:
        return av.open(str(path.resolve()), options={"format_whitelist": CONTAINERS}, metadata_errors="replace")
    except av.FFmpegError:
        raise _no_video(path) from None


def _no_video(path: Path) -> BgvisionError:
    cure = "give an MP4 or MOV file, copied whole from the phone, or a folder of photos"
    return BgvisionError("not_a_video", f"{path.name} is no video, or is cut short; {cure}.")


class Video:
    def __init__(self, path: Path) -> None:
        self.container = _opened(path)
        stream = self.container.streams.best("video")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            self.container.close()
            raise _no_video(path)
        if 0 < min(stream.width, stream.height) < SHORTEST_SIDE:
            cause = f"{path.name} is only {stream.width} by {stream.height} pixels, too small to count checkers"
            self.container.close()
            raise BgvisionError("too_small", f"{cause}; use the original.")
        self.stream = stream
        self.stream.thread_type = "AUTO"
        self.tick, self.indexed = float(stream.time_base or 0), self.container.format.name.startswith(INDEXED)
        self.start = (stream.start_time or 0) * self.tick
        self.seconds = stream.duration * self.tick if stream.duration else (self.container.duration or 0) / av.time_base
        self.reached = 0.0
        """The end of the last frame that could be decoded."""
        self.sound_reached = 0.0
        """Followed where only the whole file has a length, which may be the sound's."""

    def close(self) -> None:
        self.container.close()

    @property
    def cut_short(self) -> bool:
        """Once the frames have ended."""
        return max(self.reached, self.sound_reached) < self.seconds - MISSING_SECONDS

    def needs_one_every(self, seconds: float) -> None:
        """If few of the frames are needed, those that no other depends on are not decoded."""
        few = self.indexed and seconds * (self.stream.guessed_rate or 0) > 2
        self.stream.codec_context.skip_frame = "NONREF" if few else "DEFAULT"

    def _pictures(self) -> Iterator[av.VideoFrame]:
        """What is damaged is passed over, and shows as a stretch with no frames."""
        sound = () if self.indexed and self.stream.duration else self.container.streams.audio
        try:
            for packet in self.container.demux([self.stream, *sound]):
                if packet.stream.index != self.stream.index:
                    seconds = float((packet.pts or 0) * (packet.time_base or 0)) - self.start
                    self.sound_reached = max(self.sound_reached, seconds)
                    continue
                try:
                    yield from self.stream.decode(packet)
                except av.InvalidDataError:
                    continue
        except av.FFmpegError:
            return

    def frames(self, after: float | None = None) -> Iterator[Frame]:
        if after and after > 0 and self.indexed:
            self.container.seek(int((after + self.start) / self.tick), stream=self.stream)
        usual_step, time, stamp = 1 / float(self.stream.guessed_rate or 30), -np.inf, None
        for picture in self._pictures():
            # An AVI has no times for showing its frames, only for decoding them.
            ticks = picture.dts if self.container.format.name == "avi" else picture.pts
            earlier, stamp = stamp, None if ticks is None else ticks * self.tick - self.start
            if stamp is not None and self.indexed and stamp > time:
                time = stamp
            elif stamp is not None and earlier is not None and 0 < stamp - earlier < LONGEST_STEP:
                time += stamp - earlier
            else:
                time = max(0.0, time + usual_step)
            self.reached = time + (picture.duration * self.tick or usual_step)
            if after is None or time > after:
                yield Frame(time, picture)
