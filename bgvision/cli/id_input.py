"""From `hint`'s arguments, files and standard input to one text for each answer."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bgvision.cli.parser import unprotected
from bgvision.errors import BgvisionError
from bgvision.game.files.reading import position_in
from bgvision.game.ids import find_ids, is_id
from bgvision.game.pasted import is_paste, is_skipped, stands_alone
from bgvision.game.text import decoded
from bgvision.game.xgid import to_xgid

MOST_BYTES = 20_000_000
"""Of what has to be read at once: all but the plain lines at the start of a list."""
LABEL = re.compile(r"(xgid|gnubgid|(position|match)[-_ ]?(id)?|id|)[:=]?", re.IGNORECASE)
FILE_NAME = re.compile(r"[^:=\n]*\.(xgp?|sgf|txt)", re.IGNORECASE)
BARE_PAIR = re.compile(r"[A-Za-z0-9+/]{14},? [A-Za-z0-9+/]{12}")


class Asked(NamedTuple):
    text: str
    """With one ID."""
    source: str
    listed: bool = False
    """It may be one of several from the same argument."""
    error: BgvisionError | None = None


def _contents(stream: BinaryIO, name: str) -> Iterator[Asked]:
    """A list is answered as it arrives. At the first line that may belong to a paste, the rest is read whole."""
    while data := stream.readline(MOST_BYTES):
        line = data.decode("latin-1").rstrip("\r\n")
        if not (line.isascii() and line.expandtabs().isprintable() and (is_skipped(line) or stands_alone(line))):
            break
        if not is_skipped(line):
            yield Asked(line, line, listed=True)
    else:
        return
    data += stream.read(MOST_BYTES + 1 - len(data))
    if len(data) > MOST_BYTES:
        raise BgvisionError("too_large", f"The input is over {MOST_BYTES // 10**6} MB; give it in parts.")
    if state := position_in(data):
        yield Asked(to_xgid(state), name)
        return
    lines = [line for line in re.split(r"\r\n|\r|\n", decoded(data)) if not is_skipped(line)]
    for text in find_ids("\n".join(lines)) if is_paste(lines) else lines:
        yield Asked(text, text, listed=True)


def _in_file(name: str) -> list[Asked]:
    try:
        with Path(name).open("rb") as file:
            found = list(_contents(file, name))
        if not any(find_ids(asked.text) for asked in found):
            cure = "give an .xgp, an .sgf of one position or a list of IDs, or a photo to `bgvision analyze`"
            raise BgvisionError("bad_id", f"This file holds no position; {cure}.")
    except OSError as error:
        problem = f"It cannot be opened ({error.strerror}); check the name and its permissions."
        found = [Asked("", name, error=BgvisionError("unreadable", problem))]
    except BgvisionError as error:
        found = [Asked("", name, error=error)]
    return found


def _rejoined(words: list[str]) -> list[str]:
    """Without quotes, the shell splits `GNUBGID id` and `Position ID: id Match ID: id` into words."""
    texts: list[str] = []
    for before, word in zip(["-", *words], words, strict=False):
        labelled = LABEL.fullmatch(before) or (LABEL.fullmatch(word) and word.lower().startswith("match"))
        if before and "-" not in (before, word) and word and (labelled or BARE_PAIR.fullmatch(f"{before} {word}")):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def argument_texts(words: list[str]) -> list[str]:
    """`-` stays as it is. Any other stays as it was given, unless it has several lines or IDs."""
    texts = []
    for text in _rejoined([unprotected(word) for word in words]):
        found = [] if is_id(text) else find_ids(text)
        texts += found if len(found) > 1 or (found and "\n" in text.strip()) else [text]
    return texts


def positions_asked(arguments: list[str]) -> Iterator[Asked]:
    for text in arguments:
        if text == "-":
            if sys.stdin.isatty():
                print(f"Type or paste, and end with Ctrl-{'Z' if os.name == 'nt' else 'D'}.", file=sys.stderr)
            yield from _contents(sys.stdin.buffer, text)
        elif os.path.isfile(text) or (FILE_NAME.fullmatch(text) and not find_ids(text)):  # noqa: PTH113
            yield from _in_file(text)
        else:
            yield Asked(text, text)
