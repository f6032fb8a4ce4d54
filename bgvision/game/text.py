"""Bytes become text here."""

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1254", "cp932")
"""A name or two is all the evidence in a match. With more code pages to choose from, Western names are misread."""


def decoded(data: bytes) -> str:
    """The text, with its line ends as they are and no byte order mark."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", "replace")
