"""From `hint`'s arguments and standard input to one text for each answer."""

import re
import sys
from collections.abc import Iterator

from bgvision.cli.parser import unprotected
from bgvision.errors import BgvisionError
from bgvision.game.ids import find_ids, is_id
from bgvision.game.pasted import is_paste, is_skipped, stands_alone
from bgvision.game.text import decoded

MOST_BYTES = 20_000_000
"""Of what has to be read at once: all but the plain lines at the start of a list."""
LABEL = re.compile(r"(xgid|gnubgid|(position|match)[-_ ]?(id)?|id|)[:=]?", re.IGNORECASE)
BARE_PAIR = re.compile(r"[A-Za-z0-9+/]{14},? [A-Za-z0-9+/]{12}")


def _standard_input() -> Iterator[str]:
    """A list is answered as it arrives. At the first line that may belong to a paste, the rest is read whole."""
    stream = sys.stdin.buffer
    if sys.stdin.isatty():
        print(f"Type or paste, and end with Ctrl-{'Z' if sys.platform == 'win32' else 'D'}.", file=sys.stderr)
    while data := stream.readline(MOST_BYTES):
        line = data.decode("latin-1").rstrip("\r\n")
        if not (line.isascii() and line.expandtabs().isprintable() and (is_skipped(line) or stands_alone(line))):
            break
        if not is_skipped(line):
            yield line
    else:
        return
    data += stream.read(MOST_BYTES + 1 - len(data))
    if len(data) > MOST_BYTES:
        raise BgvisionError("too_large", f"Standard input is over {MOST_BYTES // 10**6} MB; give it in parts.")
    lines = [line for line in re.split(r"\r\n|\r|\n", decoded(data)) if not is_skipped(line)]
    yield from find_ids("\n".join(lines)) if is_paste(lines) else lines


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


def id_texts(arguments: list[str]) -> Iterator[str]:
    for text in arguments:
        yield from _standard_input() if text == "-" else [text]
