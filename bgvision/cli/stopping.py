"""Ctrl-C, `kill` and a closed terminal all stop a command in the same tidy way."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def termination_as_ctrl_c() -> Iterator[None]:
    """A signal that the caller ignores, as `nohup` does, stays ignored."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main_thread = threading.current_thread() is threading.main_thread()
    ours = [number for number in numbers if in_main_thread and signal.getsignal(number) is signal.SIG_DFL]

    def interrupt(*_: object) -> None:
        for number in ours:  # `timeout` sends its signal twice, and the second must not cut the tidying short.
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in ours:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
