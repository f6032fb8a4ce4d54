"""What `--out`, `--report` and their like name. An output replaces only one of ours that nobody has changed since.

Each carries a digest of itself after our mark, so it is still known when it is moved or copied to another machine.
"""

import hashlib
import logging
import mmap
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.system.files import MARK, check_writable, is_marked, whole_file

DIGITS = 16
STAMP = f"{MARK} {'0' * DIGITS}"
"""Every output holds this, uncompressed, wherever its format allows a comment. The zeros become the digest."""
_SEAL = re.compile(f"{MARK} ([0-9a-f]{{{DIGITS}}})".encode())
_PNG_TEXT = b"tEXtSoftware\0"


def _seal(content: mmap.mmap) -> tuple[slice, bytes] | None:
    """Where the digest stands, and what should stand there."""
    if not (found := _SEAL.search(content)):
        return None
    start, end = found.span(1)
    in_png = content[: found.start()].endswith(_PNG_TEXT)  # There, a checksum of the text follows it.
    digest = hashlib.sha256(content[:start])
    with memoryview(content) as view:
        digest.update(view[end + 4 * in_png :])
    seal = digest.hexdigest()[:DIGITS].encode()
    if in_png:
        seal += zlib.crc32(_PNG_TEXT + content[found.start() : start] + seal).to_bytes(4, "big")
    return slice(start, start + len(seal)), seal


def _is_unchanged(path: Path) -> bool:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            seal = _seal(content)
            return seal is not None and content[seal[0]] == seal[1]
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return False


def claim(path: Path) -> None:
    """Fail now, rather than after the work, if writing `path` is impossible or could lose something of the user's."""
    check_writable(path)
    if path.exists() and not _is_unchanged(path):
        cause = "may have been changed since bgvision wrote it" if is_marked(path) else "exists and is not bgvision's"
        raise BgvisionError("cannot_write", f"{path} {cause}; move it away, or choose another name.")


def write_output(path: Path, content: bytes | str | Iterable[bytes | str], *, failed: bool) -> bool:
    """Write `content`, which holds `STAMP`, and return whether it was written.

    What is left of a run that `failed` or was interrupted takes a free name, but never an earlier result's place.
    """
    claim(path)
    if failed and path.exists():
        logging.getLogger("bgvision").warning(f"{path} is left as it was, since this run did not succeed.")
        return False
    with whole_file(path) as file:
        parts = [content] if isinstance(content, bytes | str) else content
        file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
        file.flush()
        with mmap.mmap(file.fileno(), 0) as written:
            seal = _seal(written)
            assert seal, "an output must hold STAMP"
            written[seal[0]] = seal[1]
    return True
