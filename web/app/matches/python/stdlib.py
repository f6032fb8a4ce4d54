"""Runs under Pyodide when the app is built, and gives a smaller standard library and a numpy that start faster.

Compiling the modules that every start loads is two thirds of that start, so they are shipped compiled.
"""

import importlib
import io
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER

ALSO_LOADED = "base64 datetime gzip hashlib importlib.resources json statistics urllib.parse uuid"
NEVER_LOADED = """
    _aix_support _android_support _apple_support _ios_support _osx_support _pydatetime _pydecimal _pyio _pyrepl
    bdb cmd cProfile compileall configparser curses dbm difflib doctest email filecmp fileinput ftplib http
    imaplib mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile
    pstats pyclbr pydoc pydoc_data rlcompleter sched shelve smtplib socketserver sqlite3 symtable tabnanny tarfile
    timeit tomllib trace tracemalloc unittest wave webbrowser wsgiref xml xmlrpc zipapp zoneinfo
"""
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""Of a `.pyc` that is used with no look at its source."""


def _compiled(archive: str, imported_from: str, unwanted: list[str]) -> bytes:
    loaded, packed = {getattr(module, "__file__", None) for module in sys.modules.values()}, io.BytesIO()
    with zipfile.ZipFile(archive) as whole, zipfile.ZipFile(packed, "w") as kept:
        for name in whole.namelist():
            content = whole.read(name)
            if name.endswith(".py") and f"{imported_from}/{name}" in loaded:
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", UNCHECKED_HEADER + marshal.dumps(code)
            elif name.partition("/")[0].removesuffix(".py") in unwanted:
                continue
            kept.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def trimmed() -> bytes:
    for module in ALSO_LOADED.split():
        importlib.import_module(module)
    path = next(entry for entry in sys.path if entry.endswith(".zip"))
    return _compiled(path, path, NEVER_LOADED.split())


def compiled_numpy(archive: str) -> bytes:
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder := "/numpy-files")
    sys.path.append(folder)
    importlib.import_module("numpy.ma")
    return _compiled(archive, folder, [])
