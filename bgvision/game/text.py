"""Bytes become text here, in whatever encoding they were saved."""


def decoded(data: bytes) -> str:
    """The text, with its line ends as they are and no byte order mark."""
    import chardet

    # Rows of digits and spaces would outvote the few words that show an 8-bit encoding. UTF-16 has zero bytes.
    words = (word + b" " for word in data.split(maxsplit=100_000) if not word.isascii())
    telling = data if b"\0" in data else b"".join(words)
    found = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")
