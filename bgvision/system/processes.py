"""Run a job over many inputs on several cores, in input order, in constant memory."""

import logging
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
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


def _in_order(pool: Executor, job: Callable[[Input], Output], inputs: Iterable[Input], ahead: int) -> Iterator[Output]:
    pending: deque[Future[Output]] = deque()
    for item in inputs:
        pending.append(pool.submit(job, item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def map_on_threads(
    job: Callable[[Input], Output], inputs: Iterable[Input], threads: int | None = None, ahead: int = 4
) -> Generator[Output, None, None]:
    """For jobs that release the interpreter's lock. The caller's thread draws the inputs, `ahead` for each thread."""
    threads = threads or cores()
    pool = ThreadPoolExecutor(threads)
    try:
        yield from _in_order(pool, job, inputs, ahead * threads)
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _start_worker(first_to_speak: Any) -> None:
    """Ctrl-C is the parent's to handle, and one notice about compiling is enough."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    quiet.own_process()
    logging.getLogger("bgvision").addFilter(lambda _: first_to_speak.acquire(False))


def _in_pool(job: Callable[[Input], Output], inputs: Sequence[Input], workers: int) -> Iterator[Output]:
    from loky import ProcessPoolExecutor
    from loky.backend import get_context

    pool = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(get_context().Semaphore(1),), env={"OPENCV_FOR_THREADS_NUM": "1"}
    )
    with pool:  # The few jobs that were sent are finished: loky's shutdown can wait for ever on a cancelled one.
        yield from _in_order(pool, job, inputs, 2 * workers)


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
        except BrokenExecutor:
            try:
                yield from _in_pool(job, inputs[done : done + 1], 1)
            except BrokenExecutor:
                yield on_crash(inputs[done])
            done += 1
