"""Run each signature of a kit's reader on senseless input, and print the outputs that are not finite."""

import importlib
import json
import sys

import numpy as np

interpreter = importlib.import_module(sys.argv[2]).Interpreter(f"{sys.argv[1]}/reader.tflite")
rng, faults = np.random.default_rng(0), {}
INPUTS = {
    "zeros": np.zeros,
    "noise": lambda shape: rng.uniform(0, 255, shape),
    "far out": lambda shape: rng.normal(0, 1e6, shape),
    "not numbers": lambda shape: np.full(shape, np.nan),
}
for name in interpreter.get_signature_list():
    runner = interpreter.get_signature_runner(name)
    for kind, make in INPUTS.items():
        inputs = {key: make(given["shape"]).astype(given["dtype"]) for key, given in runner.get_input_details().items()}
        outputs = runner(**inputs)
        faults[f"{name}, {kind}"] = [key for key, values in outputs.items() if not np.isfinite(values).all()]
print(json.dumps(faults))
