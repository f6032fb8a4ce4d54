"""Keep libraries' chatter, some of it from C++, off the terminal.

The means are process-wide, so they are for our own processes. A program that imports bgvision is left as it is.
"""

import contextlib
import io
import logging
import os
import sys
import warnings
from collections.abc import Iterator

_process_is_ours = False


def own_process() -> None:
    """For the command line and its workers to call."""
    global _process_is_ours
    _process_is_ours = True
    warnings.filterwarnings("ignore", module=r"PIL\.")  # About harmless metadata, and sizes that we check ourselves.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")  # loky's helper, as it tidies up after Ctrl-C.


@contextlib.contextmanager
def native_errors_hidden() -> Iterator[None]:
    if not _process_is_ours:
        yield
        return
    try:
        sys.stderr.flush()
        original = os.dup(2)
    except (OSError, AttributeError):  # There is no standard error to keep clean.
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
        os.close(nowhere)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """For the converters, which only commands run."""
    chatter = io.StringIO()
    logging.disable(logging.WARNING)
    try:
        with (
            native_errors_hidden(),
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stdout(chatter),
            contextlib.redirect_stderr(chatter),
        ):
            yield
    finally:
        logging.disable(logging.NOTSET)
