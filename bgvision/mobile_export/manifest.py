"""`manifest.json`: everything that a port needs to know about the kit's files."""

from pathlib import Path
from typing import Any

from ai_edge_litert.interpreter import Interpreter

from bgvision import __version__
from bgvision.analysis import guesses
from bgvision.analysis.options import Options
from bgvision.engine.neural import MOVE_FILTERS
from bgvision.mobile_export.tensors import BEAROFF, RESIZING, TENSORS
from bgvision.model_files import checksum
from bgvision.vision import (
    channels,
    clusters,
    colours,
    dice,
    evidence,
    layout,
    outline,
    piles,
    reader,
    visibility,
    windows,
)

FORMAT = 1
BEAROFF_FILE = "bearoff.bin"


def _file(path: Path) -> dict[str, Any]:
    return {"file": path.name, "bytes": path.stat().st_size, "sha256": checksum(path)}


def _model(name: str, path: Path) -> dict[str, Any]:
    runner = Interpreter(model_content=path.read_bytes()).get_signature_runner(name)

    def described(details: dict[str, Any]) -> list[dict[str, Any]]:
        return [
            {
                "name": key,
                "shape": details[key]["shape"].tolist(),
                "type": details[key]["dtype"].__name__,
                "layout": order,
                "meaning": meaning,
            }
            for key, (order, meaning) in TENSORS[name].items()
            if key in details
        ]

    return {
        **_file(path),
        "signature": name,
        "inputs": described(runner.get_input_details()),
        "outputs": described(runner.get_output_details()),
    }


def _settings(engine_batch: int) -> dict[str, Any]:
    return {
        "outline": {
            "mostRounds": outline.MOST_ROUNDS,
            "settledPx": outline.SETTLED_PX,
            "fewestCells": outline.FEWEST_CELLS,
            "good": outline.GOOD_AGREEMENT,
            "loose": outline.LOOSE_AGREEMENT,
            "clearHalf": outline.CLEAR_HALF_AGREEMENT,
            "oneHalf": outline.ONE_HALF_AGREEMENT,
            "dissent": outline.DISSENT,
            "sameFit": outline.SAME_FIT,
            "least": outline.LEAST_AGREEMENT,
        },
        "windows": {
            "scales": windows.SCALES,
            "weakest": windows.WEAKEST_SCORE,
            "threshold": Options.threshold,
            "sameThing": clusters.SAME_THING,
        },
        "counts": {
            "columnWeight": evidence.COLUMN_WEIGHT,
            "windowWeight": evidence.WINDOW_WEIGHT,
            "windowFloor": evidence.WINDOW_FLOOR,
            "shortSideOdds": layout.SHORT_SIDE_ODDS,
            "sure": reader.SURE_CONFIDENCE,
        },
        "piles": {
            "clearTop": piles.CLEAR_TOP,
            "fullRow": piles.FULL_ROW,
            "oddsInFullRow": piles.ODDS_IN_FULL_ROW,
            "oddsInShortRow": piles.ODDS_IN_SHORT_ROW,
            "oddsOnBar": piles.ODDS_ON_BAR,
        },
        "colours": {
            "oneColourGap": colours.ONE_COLOUR_GAP,
            "oddsPerDistance": colours.ODDS_PER_DISTANCE,
            "hueWeight": colours.HUE_WEIGHT,
            "hueFloor": colours.HUE_FLOOR,
            "clearGap": colours.CLEAR_GAP,
            "leastDoubt": layout.LEAST_COLOUR_DOUBT,
        },
        "dice": {
            "looks": dice.LOOKS,
            "mostCandidates": dice.MOST_CANDIDATES,
            "weakest": dice.WEAKEST_CANDIDATE,
            "centringRounds": dice.CENTRING_ROUNDS,
            "apart": dice.APART,
            "partnerReach": dice.PARTNER_REACH,
            "partnerScore": dice.PARTNER_SCORE,
            "partnerSizeRatio": dice.PARTNER_SIZE_RATIO,
            "countOdds": dice.COUNT_ODDS,
            "sure": guesses.SURE_FACE,
            "legible": guesses.LEGIBLE_FACE,
        },
        "cover": {
            "covered": visibility.COVERED,
            "fewestHandCells": visibility.FEWEST_HAND_CELLS,
            "leastInFrame": visibility.LEAST_IN_FRAME,
        },
        "engine": {"batch": engine_batch, "mostCandidates": MOVE_FILTERS[1][0], "margin": MOVE_FILTERS[1][1]},
    }


def build_manifest(kit: Path, quantization: str | None) -> dict[str, Any]:
    models = {name: _model(name, kit / f"{name}.tflite") for name in TENSORS}
    grids = {"outline": channels.OutlineChannel, "windows": channels.WindowChannel}
    return {
        "format": FORMAT,
        "made_by": f"bgvision {__version__}",
        "licence": "MIT",
        "weights": quantization or "float32",
        "resizing": RESIZING,
        "models": models,
        "bearoff": {**_file(kit / BEAROFF_FILE), "layout": BEAROFF},
        "channels": {
            grid: {channel.name.lower(): channel.value for channel in members} for grid, members in grids.items()
        },
        "settings": _settings(models["engine"]["inputs"][0]["shape"][0]),
    }
