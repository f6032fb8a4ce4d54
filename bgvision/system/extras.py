"""Optional dependencies."""

from importlib.util import find_spec

from bgvision.errors import BgvisionError

MODULES = {"adapt": ("torch",), "train": ("torch", "litert_torch", "sklearn"), "teachers": ("gnubg_nn", "bgsage")}
TORCH_ADVICE = " (on Linux, first get torch's small CPU build from https://download.pytorch.org/whl/cpu)"


def missing_extra(extra: str, need: str) -> BgvisionError:
    advice = TORCH_ADVICE if "torch" in MODULES.get(extra, ()) else ""
    cure = f'run `pip install ".[{extra}]"` in bgvision\'s folder{advice}'
    return BgvisionError("missing_extra", f"{need}, which is not installed; {cure}.")


def require(extra: str, purpose: str) -> None:
    if not all(find_spec(module) for module in MODULES[extra]):
        raise missing_extra(extra, f"{purpose} needs the {extra} extra")
