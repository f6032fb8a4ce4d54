"""`vision.views.Pyramid` for traced pixels: what OpenCV does there, in operators."""

from typing import Any, cast

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from bgvision.mobile_export.tracing.traced import Traced, current_graph, gathered, tensor_of
from bgvision.vision.graph.arrays import rows_at
from bgvision.vision.graph.views import LEVELS, TO_LEVEL, level_of

HALVE = schema.Pool2DOptionsT(schema.Padding.VALID, strideW=2, strideH=2, filterWidth=2, filterHeight=2)


def _halved(pixels: Traced) -> Traced:
    graph, side = current_graph(pixels), len(pixels) // 2
    pooled = graph.compute("AVERAGE_POOL_2D", [tensor_of(graph, pixels[None])], (1, side, side, 4), HALVE, "UINT8")
    return Traced(graph, pooled, (side, side, 4))


def _planes(rgba: Traced) -> Traced:
    return cast(Traced, np.swapaxes(cast(np.ndarray, rgba), 0, 1)[:3])


def _numbers(pixels: Traced) -> Any:
    graph = current_graph(pixels)
    return Traced(graph, graph.cast(graph.borrow(pixels.graph, pixels.tensor), "FLOAT32"), pixels.shape)


class TracedPyramid:
    """`pixels` is a square of RGBA bytes: the photo, of size `extent`, at its top left, and zeros elsewhere."""

    def __init__(self, pixels: Traced, extent: Any) -> None:
        levels = [pixels]
        while len(levels) < LEVELS:
            levels.append(_halved(levels[-1]))
        self.extent, self._rows = extent, np.concatenate([level.reshape(-1, 4) for level in levels])
        self._sides = np.array([len(level) for level in levels])
        self._border = _numbers(levels[-1]).sum((0, 1))[:3] * 4 ** (LEVELS - 1) / (extent[0] * extent[1] + 1)

    def warp(self, views: Any, size: tuple[int, int]) -> Any:
        flat = views.reshape(-1, 3, 3)
        level = level_of(flat, size)
        matrices = (rows_at(level, TO_LEVEL) @ flat)[..., None, None]
        across, down = np.arange(size[0]), np.arange(size[1])[:, None]
        x, y, w = (row[:, 0] * across + (row[:, 1] * down + row[:, 2]) for row in np.swapaxes(matrices, 0, 1))
        level = level[:, None, None]
        side, start = rows_at(level, self._sides), rows_at(level, np.cumsum([0, *self._sides**2]))
        cover, cells, shares = np.ones(()), [], []
        for position, extent in zip((x / w, y / w), self.extent, strict=True):
            end = np.floor(extent * side / self._sides[0])
            inside = np.clip(position, 0, end - 1)
            cover = cover * np.maximum(1 - np.abs(position - inside), 0)
            cells.append(np.floor(inside))
            shares.append(inside - cells[-1])
        # Colours stay in planes until the end, since kernels are slow on rows of three.
        first, lower = start + cells[1] * side + cells[0], cover * shares[1]
        planes = (1 - cover).reshape(-1) * self._border[:, None]
        for row, weight in ((first, cover - lower), (first + side, lower)):
            right = weight * shares[0]
            for pixel, share in ((row, weight - right), (row + 1, right)):
                planes = planes + _numbers(_planes(gathered(pixel.reshape(-1), self._rows))) * share.reshape(-1)
        return np.swapaxes(planes, 0, 1).reshape(*views.shape[:-2], size[1], size[0], 3)
