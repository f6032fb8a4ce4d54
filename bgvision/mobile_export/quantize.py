"""Smaller weights for a TFLite file, through Google's AI Edge Quantizer. Inputs and outputs stay float32."""

import contextlib
import io
import logging
import warnings
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """The converter and the quantizer print progress that means nothing to our users."""
    chatter = io.StringIO()
    logging.disable(logging.WARNING)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stdout(chatter),
            contextlib.redirect_stderr(chatter),
        ):
            yield
    finally:
        logging.disable(logging.NOTSET)


def quantized(path: Path, kind: str) -> bytes:
    with quietly():
        from ai_edge_quantizer import Quantizer, qtyping

        quantizer = Quantizer(str(path))
        for operation in (qtyping.TFLOperationName.CONV_2D, qtyping.TFLOperationName.FULLY_CONNECTED):
            if kind == "float16":
                quantizer.add_weight_only_config(".*", operation, 16, algorithm_key="float_casting")
            else:
                quantizer.add_weight_only_config(".*", operation, 8)
        return bytes(quantizer.quantize().quantized_model)
