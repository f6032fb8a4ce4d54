"""Pack the portable core, and the packages that it reads files with, for Pyodide. This module runs on the host."""

import ast
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).parents[2]
ENTRIES = ("bgvision.portable.calls", "bgvision.portable.filming.calls")
PACKAGES = {"chardet": "chardet", "gvformat": "gammonview", "striprtf": "striprtf"}
"""The distribution of each."""
PLAIN_FILES = (".py", ".bin")
"""An installed package may also have compiled twins of its modules, which Pyodide cannot load."""


def _file_of(module: str) -> Path | None:
    path = ROOT.joinpath(*module.split("."))
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)


def imports_in(node: ast.AST) -> Iterator[str]:
    """Whatever may be a module, among the names that are imported when the code runs."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def own_files() -> list[Path]:
    """The entry modules, and all of ours that they may import."""
    files, names = set(), list(ENTRIES)
    for name in names:
        if "." in name:
            names.append(name.rpartition(".")[0])
        if (file := _file_of(name)) and file not in files:
            files.add(file)
            names += [each for each in imports_in(ast.parse(file.read_bytes())) if each.startswith("bgvision.")]
    return sorted(files)


def write_archive(path: Path) -> None:
    """The same sources give the same bytes."""
    contents = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in own_files()}
    for package, name in PACKAGES.items():
        files = distribution(name).files or ()
        contents |= {str(f): f.read_binary() for f in files if f.parts[0] == package and f.suffix in PLAIN_FILES}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def package_notices() -> str:
    notices = []
    for package in map(distribution, PACKAGES.values()):
        licences = [file.read_text("utf-8") for file in package.files or () if file.name.startswith("LICENSE")]
        notices.append(f"==== {package.name} {package.version}\n\n{licences[0].strip()}\n\n\n")
    return "".join(notices)
