import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter

from bgvision.mobile_export.tracing import lowerings
from bgvision.mobile_export.tracing.flatbuffer import File, Subgraph
from bgvision.mobile_export.tracing.pyramid import TracedPyramid
from bgvision.mobile_export.tracing.traced import Traced, tensor_of
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import each, loop, rows_at, strongest
from bgvision.vision.graph.views import Pyramid


def run_traced(function, values):
    lowerings.register()
    file = File()
    with Subgraph(file) as graph:
        graph.output(tensor_of(graph, function(Traced(graph, graph.input(values.shape, values.dtype.name.upper())))))
    file.add_signature("test", graph, ["values"], ["result"])
    return Interpreter(model_content=file.to_bytes()).get_signature_runner("test")(values=values)["result"]


def halved_until_small(x):
    return loop(x.max() > 0.1, 3, lambda _, state: (state[0].max() > 0.2, (state[0] / 2 + x[0, 0, 0] / 9,)), (x,))[0]


CASES = {
    "slices": lambda x: x[1:, ::-1, None, -2] + x[..., 0][0, :, None],
    "picks": lambda x: x[[0, 2], :, [3, 1]] * x[0, 0][np.array([3, 0, 0, 1])],
    "truth": lambda x: np.where((x > 0) & ~(x[0] > 0.5) | (x < -1), x, 7) + (x > 1).any(0) + (x > -1).all(),
    "reductions": lambda x: x.sum((0, 2)) + x.mean() + x.max(-1).min(0) + x.argmax(0)[1] + np.median(x[0], 0),
    "products": lambda x: (x @ x[0] @ np.arange(4.0)) @ np.swapaxes(x, 1, 2),
    "solving": lambda x: np.linalg.solve(x @ np.swapaxes(x, 1, 2) + np.eye(4), x[..., :1]),
    "ranking": lambda x: x.reshape(-1, 2)[strongest(x.reshape(-1, 2)[:, 0], 5)],
    "indices out of range": lambda x: rows_at(np.floor(x * 9).astype(int), np.arange(5.0)),
    "a loop": halved_until_small,
    "some rows": lambda x: each(x[:, 0, 0] > x[:, 0, 0].min(), lambda k: (x[k].sum(0),), (np.ones(4),))[0],
}


@pytest.mark.parametrize("name", CASES)
def test_a_traced_function_gives_what_numpy_gives(name):
    values = np.random.default_rng(0).normal(size=(3, 4, 4)).astype(np.float32)
    case = CASES[name]
    np.testing.assert_allclose(run_traced(case, values), case(values), rtol=1e-3, atol=1e-4)


def test_branching_on_a_traced_value_is_refused():
    with pytest.raises(TypeError, match="unknown until the model runs"):
        run_traced(lambda x: x if x.sum() > 0 else -x, np.ones(2, np.float32))


@pytest.mark.parametrize("side", [20, 70, 150])
def test_the_traced_warp_matches_opencvs(side):
    rgb = np.random.default_rng(side).integers(256, size=(96, 112, 3), dtype=np.uint8)
    pixels = np.pad(rgb, ((0, 32), (0, 16), (0, 1)))
    quad = geometry.rectangle(-5, 8, side, side) + np.array([(3, 0), (0, 2), (0, 0), (-4, 0)])
    view = geometry.homography(geometry.rectangle(0, 0, 24, 16), quad)

    def warped(traced):
        return TracedPyramid(traced, np.array([112.0, 96])).warp(view, (24, 16))

    assert np.abs(run_traced(warped, pixels) - Pyramid(rgb).warp(view, (24, 16))).mean() < 2.5
