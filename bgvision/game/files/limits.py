"""How large a match file may be. Three kinds are compressed, so their contents have limits too."""

import zlib

from bgvision.errors import BgvisionError

MB = 2**20
LARGEST_FILE = 8 * MB
"""GNU Backgammon's analysis adds about 1.5 kB a turn."""
LARGEST_MAT = MB
"""Several hundred games."""
LARGEST_ZIP = 128 * MB
MOST_GAMES = 1000
MOST_TURNS = 2000
"""Of one game."""
LONGEST_COMMENT = 20_000


def too_large(limit: int, subject: str) -> BgvisionError:
    cause = f"{subject} is larger than its limit of {limit // MB} MB"
    return BgvisionError("too_large", f"{cause}; split it into shorter sessions.")


def too_many(limit: int, things: str) -> BgvisionError:
    return BgvisionError("too_large", f"The file holds more than {limit:,} {things}; split it into shorter sessions.")


def damaged(kind: str) -> BgvisionError:
    return BgvisionError("damaged", f"This {kind} is damaged or cut short; save or download it again.")


def cut_short(line: int | None) -> BgvisionError:
    cause = f"The file stops in the middle of a game, at line {line}"
    return BgvisionError("cut_short", f"{cause}; save the whole match again if there is more.")


def inflated(data: bytes, limit: int, kind: str) -> tuple[bytes, bytes]:
    """The contents of the zlib or gzip stream at the start of `data`, and what follows the stream."""
    stream = zlib.decompressobj(32 + zlib.MAX_WBITS)
    try:
        contents = stream.decompress(data, limit + 1)
    except zlib.error:
        raise damaged(kind) from None
    if len(contents) > limit:
        raise too_large(limit, f"Unpacked, this {kind}")
    if not stream.eof:
        raise damaged(kind)
    return contents, stream.unused_data
