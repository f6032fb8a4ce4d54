"""Keep libraries' chatter, some of it from C++, off the terminal."""

import contextlib
import io
import logging
import os
import sys
import warnings
from collections.abc import Iterator


@contextlib.contextmanager
def native_errors_hidden() -> Iterator[None]:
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
