"""Makes numpy.zip: the parts that the decoder loads of PyPI's numpy wheel for Pyodide, unchanged.

npm has no numpy for Pyodide, and building the app needs only npm, so the result is committed.

    python web/app/record/numpy/trim.py
"""

import hashlib
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

VERSION, PLATFORM, PYTHON = "2.6.0rc1", "pyemscripten_2026_0_wasm32", "3.14"
SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
WANTED = re.compile(r"numpy/.*\.(py|so)")
UNUSED = re.compile(
    r"numpy/(random|fft|f2py|polynomial|testing|typing|_pyinstaller|core)/|.*(/tests/|_tests\.|/_simd\.)"
)
HERE = Path(__file__).parent


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-deps", "--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
        subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, "-d", folder, f"numpy=={VERSION}"], check=True
        )
        (path,) = Path(folder).iterdir()
        if hashlib.sha256(path.read_bytes()).hexdigest() != SHA256:
            raise SystemExit(f"{path.name} is not the wheel that is pinned here.")
        with zipfile.ZipFile(path) as wheel, zipfile.ZipFile(HERE / "numpy.zip", "w") as kept:
            for name in sorted(wheel.namelist()):
                if WANTED.fullmatch(name) and not UNUSED.match(name):
                    kept.writestr(zipfile.ZipInfo(name), wheel.read(name), zipfile.ZIP_DEFLATED, 9)
            licences = [name for name in wheel.namelist() if "/licenses/" in name and not name.endswith("/")]
            texts = [wheel.read(name) for name in sorted(licences, key=len) if not re.search("/(random|fft)/", name)]
            (HERE.parents[1] / "notices" / "numpy.txt").write_bytes(b"\n\n".join(texts))


if __name__ == "__main__":
    main()
