"""A camera's frames, as they come."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import Queue
from threading import Event, Thread

import av
import cv2

from bgvision.errors import BgvisionError
from bgvision.film.watching.video import Frame
from bgvision.system.quiet import native_errors_hidden

WANTED_SIZE = (1920, 1080)
FRAME_EVERY, FRAMES_WAITING = 0.09, 50
"""Frames wait while the reader is busy, so that none is lost to a pause of a few seconds."""


def _capture(device: cv2.VideoCapture, frames: "Queue[Frame | None]", stopped: Callable[[], bool]) -> None:
    start, last = time.monotonic(), -FRAME_EVERY
    try:
        while not stopped() and (taken := device.read())[0]:
            if (now := time.monotonic() - start) - last >= FRAME_EVERY and not frames.full():
                frames.put(Frame(last := now, av.VideoFrame.from_ndarray(taken[1].astype("uint8"), "bgr24")))
    finally:
        frames.put(None)


@contextmanager
def camera_frames(number: int, stop: Event) -> Iterator[Iterator[Frame]]:
    """They end when `stop` is set, or the camera is unplugged."""
    with native_errors_hidden():
        device = cv2.VideoCapture(number)
    frames = Queue[Frame | None](FRAMES_WAITING)
    if not device.isOpened():
        cure = "plug it in, close other programs that use it and allow this one to, or give another number"
        raise BgvisionError("no_camera", f"Camera {number} cannot be opened; {cure}.")
    device.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
    device.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
    (thread := Thread(target=_capture, args=(device, frames, stop.is_set), daemon=True)).start()
    try:
        yield iter(frames.get, None)
    finally:
        stop.set()
        while thread.is_alive() and not frames.empty():
            frames.get()
        thread.join()
        device.release()
