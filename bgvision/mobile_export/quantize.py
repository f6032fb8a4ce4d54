"""Smaller weights for a TFLite file, through Google's AI Edge Quantizer. Inputs and outputs stay float32."""

from pathlib import Path

from bgvision.system.quiet import quietly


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
