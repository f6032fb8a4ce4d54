"""Run a job over many inputs on several cores, in input order, in constant memory."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from bgvision.system import quiet

Input = TypeVar("Input")
Output = TypeVar("Output")
INPUTS_A_WORKER = 3
"""Fewer than this don't repay a worker's start-up."""
MOST_WORKERS = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def default_workers() -> int:
    return min(cores(), MOST_WORKERS)


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(first_to_speak: Any) -> None:
    """Ctrl-C is the parent's to handle, and one notice about compiling is enough."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if cv2 := sys.modules.get("cv2"):
        cv2.setNumThreads(1)
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    quiet.own_process()
    logging.getLogger("bgvision").addFilter(lambda _: first_to_speak.acquire(block=False))


def _in_pool(job: Callable[[Input], Output], inputs: Sequence[Input], workers: int) -> Iterator[Output]:
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (context.Semaphore(1),))
    pending: deque[Future[Output]] = deque()
    try:
        for item in inputs:
            pending.append(pool.submit(job, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        # Workers finish what they began: one that is killed while it sends a result would hang the pool.
        pool.shutdown(cancel_futures=True)


def run_in_order(
    job: Callable[[Input], Output], inputs: Sequence[Input], workers: int, on_crash: Callable[[Input], Output]
) -> Generator[Output, None, None]:
    """If a worker dies, the next input is tried alone; `on_crash` answers for it if that dies too."""
    workers, done = min(workers, len(inputs) // INPUTS_A_WORKER), 0
    if workers < 2:
        yield from map(job, inputs)
        return
    while done < len(inputs):
        try:
            for output in _in_pool(job, inputs[done:], workers):
                done += 1
                yield output
        except BrokenProcessPool:
            try:
                yield from _in_pool(job, inputs[done : done + 1], 1)
            except BrokenProcessPool:
                yield on_crash(inputs[done])
            done += 1
