"""Size, speed and accuracy of the kit's variants. The engine is scored at 0 plies, so that only its net counts."""

import tempfile
import time
from pathlib import Path

from common import graded_plays, is_exact, print_table, real_photos, share, with_interval

import numpy as np

from bgvision.engine.boards import to_board
from bgvision.engine.encoding import exclusive
from bgvision.engine.worth.cube import EQUITIES, cube_efficiency, decide_and_turn, new_values, static_value
from bgvision.engine.worth.stakes import stakes_of
from bgvision.game.ids import parse_id
from bgvision.game.moves import legal_moves
from bgvision.game.xgid import to_xgid
from bgvision.mobile_export.examples.read_photo import Reader, upright_photo
from bgvision.mobile_export.kit import write_runtime_files
from bgvision.vision.models import INPUTS, Model, open_model
from bgvision.vision.reading import Layout


def play_loss(engine: Model, row: dict) -> float:
    state, (batch, width) = parse_id(row["xgid"]), INPUTS["engine"]["counts"]
    moves, stakes, equities = legal_moves(state.position, state.dice or (0, 0)), stakes_of(state), []
    boards = np.array([to_board(move.result.flipped()) for move in moves])
    parts = np.split(np.pad(boards[:, :width], ((0, -len(boards) % batch), (0, 0))), -(-len(boards) // batch))
    for board, outcomes in zip(
        boards, exclusive(np.vstack([engine(part)["probabilities"] for part in parts])), strict=False
    ):
        value = new_values(stakes)
        static_value(outcomes, cube_efficiency(board), stakes, 1, value)
        decide_and_turn(stakes, 1, value)
        equities.append(value[EQUITIES] + 1e-4 * (outcomes[3:].sum() - outcomes[:3].sum()))
    return 1000 * row["losses"][to_xgid(state.after(moves[int(np.argmax(equities))]))[5:31]]


def layout_of(seen: dict | None) -> Layout | None:
    return Layout.from_counts(seen["layout"].astype(int).tolist()) if seen else None


def measure(kind: str | None) -> tuple[object, ...]:
    with tempfile.TemporaryDirectory() as scratch:
        write_runtime_files(kit := Path(scratch), quantization=kind)
        reader, engine = Reader(kit / "reader.tflite"), open_model("engine", kit / "engine.tflite")
        megabytes = sum((kit / name).stat().st_size for name in ("reader.tflite", "engine.tflite")) / 1e6
    began = time.process_time()
    exact = [is_exact(layout_of(reader.read(upright_photo(path))), truth) for path, truth in real_photos()]
    milliseconds = 1000 * (time.process_time() - began) / len(exact)
    losses = with_interval([play_loss(engine, row) for row in graded_plays()])
    return kind or "float32", f"{megabytes:.1f}", f"{milliseconds:.0f}", share(exact), losses


if __name__ == "__main__":
    print_table(
        ("Weights", "MB, reader and engine", "CPU ms a photo", "Exact photos", "Loss a play"),
        map(measure, (None, "float16", "int8")),
    )
