"""Run each of a kit's models on its golden input, with only numpy and a TFLite runtime, and print the differences."""

import importlib
import json
import sys
from pathlib import Path

import numpy as np

kit, interpreter = Path(sys.argv[1]), importlib.import_module(sys.argv[2]).Interpreter
differences = {}
for name, model in json.loads((kit / "manifest.json").read_text())["models"].items():
    runner, (given,) = interpreter(str(kit / model["file"])).get_signature_runner(model["signature"]), model["inputs"]
    values = np.fromfile(kit / "golden" / f"{name}.{given['name']}.f32", "<f4").reshape(given["shape"])
    for key, output in runner(**{given["name"]: values}).items():
        expected = np.fromfile(kit / "golden" / f"{name}.{key}.f32", "<f4")
        differences[f"{name}.{key}"] = float((np.abs(output.ravel() - expected) / (1 + np.abs(expected))).max())
print(json.dumps(differences))
