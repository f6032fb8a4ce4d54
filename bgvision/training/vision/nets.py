"""The vision networks. Each takes RGB values from 0 to 255, shaped batch × height × width × 3."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bgvision.vision.graph.channels import (
    COLOUR_SIZE,
    COUNTS,
    DIE_CLASSES,
    NUMERALS,
    OutlineChannel,
    WindowChannel,
)
from bgvision.vision.graph.views import CELL, HALF_SIZE, OUTLINE_SIZE

COLUMN_ROWS = 30
"""The cells, from a view's end, in which a point's checkers can lie."""
FIELD_CELLS = slice(6, 26)
"""The six points' 18 cells, and one more on each side."""


def conv(
    inputs: int,
    outputs: int,
    kernel: int | tuple[int, int] = 3,
    stride: int | tuple[int, int] = 1,
    padding: int | tuple[int, int] = 1,
    dilation: int | tuple[int, int] = 1,
) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


class Place(nn.Module):
    """A learned offset for each row and each column, which tells a convolution where it is."""

    def __init__(self, channels: int, rows: int, columns: int) -> None:
        super().__init__()
        ramps = [torch.linspace(-1, 1, n)[None] * torch.randn(channels, 1) * 0.4 for n in (rows, columns)]
        self.rows, self.columns = nn.Parameter(ramps[0][None, ..., None]), nn.Parameter(ramps[1][None, :, None])

    def forward(self, features: Tensor) -> Tensor:
        # The clamp only keeps the converter from storing the sum of the two, which is far larger.
        return (features + self.rows).clamp(min=-1e4) + self.columns


def normalised(pixels: Tensor, together: int = 1) -> Tensor:
    """Log brightness against the mean of each `together` views, so that exposure doesn't matter."""
    groups = pixels.reshape(len(pixels) // together, -1)
    scaled = groups * (1 / (groups.mean(1, keepdim=True) + 2))
    return (scaled + 0.3).log().view(pixels.shape).permute(0, 3, 1, 2)


def exposed(pixels: Tensor, together: int = 1) -> Tensor:
    """The same by a root, which also evens out light and shade, and on large views is far quicker than a log."""
    groups = pixels.reshape(len(pixels) // together, -1)
    return ((groups * (5 / (groups.mean(1, keepdim=True) + 2))).sqrt() - 2).view(pixels.shape).permute(0, 3, 1, 2)


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="bilinear")


class OutlineNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        cells = OUTLINE_SIZE // CELL
        self.fine = nn.Sequential(
            conv(3, 32, 6, 4), conv(32, 48, stride=2), Residual(conv(48, 48)), Residual(conv(48, 48))
        )
        self.middle = nn.Sequential(conv(48, 64, stride=2), Place(64, cells // 2, cells // 2), Residual(conv(64, 64)))
        self.coarse = nn.Sequential(conv(64, 96, stride=2), Residual(conv(96, 96)))
        self.mixer = nn.Linear((cells // 4) ** 2, (cells // 4) ** 2)
        self.coarse_out = nn.Sequential(Residual(conv(96, 96)), conv(96, 64, 1, padding=0))
        self.middle_out = nn.Sequential(Residual(conv(64, 64)), Residual(conv(64, 64)), conv(64, 48, 1, padding=0))
        self.fine_out = nn.Sequential(Residual(conv(48, 48)), Residual(conv(48, 48)))
        self.output = nn.Conv2d(48, len(OutlineChannel), 1)
        self.output.weight.data *= 0.1

    def forward(self, view: Tensor) -> dict[str, Tensor]:
        fine = self.fine(normalised(view))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        coarse = coarse + self.mixer(coarse.flatten(2)).view(coarse.shape)
        middle = self.middle_out(middle + doubled(self.coarse_out(coarse)))
        return {"grid": self.output(self.fine_out(fine + doubled(middle))).permute(0, 2, 3, 1)}


class ColumnHead(nn.Module):
    """Counts each point as a whole, which sees through glare and the rim better than windows do. A pile is one."""

    def __init__(self, channels: int, width: int = 48) -> None:
        super().__init__()
        self.gather = conv(channels, width, (3, 5), (1, 3), (1, 0))
        self.along = nn.Sequential(
            Place(width, COLUMN_ROWS, 6),
            Residual(conv(width, width, (5, 1), padding=(2, 0))),
            Residual(conv(width, width, (5, 1), padding=(6, 0), dilation=(3, 1))),
            Residual(conv(width, width)),
        )
        self.cell_output = nn.Conv2d(width, 1 + COLOUR_SIZE, 1)
        self.summary = nn.Linear(2 * width, width)
        self.count_output = nn.Linear(width, COUNTS + 1)
        self.cell_output.weight.data *= 0.1
        self.count_output.weight.data *= 0.1

    def forward(self, features: Tensor) -> dict[str, Tensor]:
        columns = self.gather(features[..., FIELD_CELLS])
        ends = torch.stack([columns[:, :, :COLUMN_ROWS], columns.flip(2)[:, :, :COLUMN_ROWS]], 1).flatten(0, 1)
        ends = self.along(ends.contiguous(memory_format=torch.channels_last))
        cells = self.cell_output(ends)
        density = torch.sigmoid(cells[:, :1] - 3) * 3
        total = density.sum(2).transpose(1, 2)
        weights = density.detach() + 1e-4
        colours = ((cells[:, 1:] * weights).sum(2) / weights.sum(2)).transpose(1, 2)
        pooled = torch.cat([ends.mean(2), ends.amax(2)], 1).transpose(1, 2)
        judged = self.count_output(self.summary(pooled).relu())
        distance = (torch.arange(COUNTS, dtype=torch.float32) - total).abs()
        logits = judged[..., 1:] - distance * 12 * torch.sigmoid(judged[..., :1] - 2)
        return {
            "counts": logits.log_softmax(-1).reshape(-1, 2, 6, COUNTS),
            "colours": colours.reshape(-1, 2, 6, COLOUR_SIZE),
            "density": density.reshape(-1, 2, COLUMN_ROWS, 6),
        }


class CheckerNet(nn.Module):
    """Takes the two halves of each board one after the other."""

    def __init__(self) -> None:
        super().__init__()
        columns, rows = (n // CELL for n in HALF_SIZE)
        self.fine = nn.Sequential(conv(3, 32, 6, 4), conv(32, 32), conv(32, 64, stride=2), Residual(conv(64, 64)))
        self.coarse = nn.Sequential(
            conv(64, 80, stride=2),
            Place(80, rows // 2, columns // 2),
            Residual(conv(80, 80)),
            Residual(conv(80, 80, padding=2, dilation=2)),
        )
        self.style = nn.Sequential(nn.Linear(160, 80), nn.ReLU(), nn.Linear(80, 80))
        self.coarse_out = nn.Sequential(Residual(conv(80, 80)), conv(80, 64, 1, padding=0))
        self.fine_out = nn.Sequential(Residual(conv(64, 64)), Residual(conv(64, 64)))
        self.tint = nn.Conv2d(3, 64, 1, bias=False)
        self.output = nn.Conv2d(64, WindowChannel.COLOUR + COLOUR_SIZE, 1)
        self.columns = ColumnHead(64)
        self.output.weight.data *= 0.1
        rare = [*range(WindowChannel.OFFSET_X), *range(WindowChannel.OBJECT, WindowChannel.COLOUR)]
        self.output.state_dict()["bias"][rare] = -4.0

    def forward(self, views: Tensor) -> dict[str, Tensor]:
        pixels = normalised(views, together=2)
        fine = self.fine(pixels)
        coarse = self.coarse(fine)
        # What both halves hold tells each window what this set's checkers look like.
        pooled = torch.cat([coarse.mean((2, 3)), coarse.amax((2, 3)) * 0.3], 1).view(-1, 2, 160).mean(1, keepdim=True)
        style = self.style(pooled).expand(-1, 2, -1).reshape(-1, 80, 1, 1)
        features = self.fine_out(fine + doubled(self.coarse_out(coarse + style)))
        # Finding checkers teaches the layers above to ignore hue, so it takes a short cut to the colour embedding.
        colour = functional.avg_pool2d(pixels, CELL)
        features = features + self.tint(4 * colour - 3 * colour.mean(1, keepdim=True))
        return {"windows": self.output(features).permute(0, 2, 3, 1), **self.columns(features)}


class NumeralNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv(3, 24, 4, 2), conv(24, 24), conv(24, 40, stride=2), Residual(conv(40, 40)), conv(40, 48, stride=2)
        )
        self.summary, self.output = nn.Linear(48 * 16, 40), nn.Linear(40, NUMERALS)

    def forward(self, view: Tensor) -> dict[str, Tensor]:
        return {"numbers": self.output(self.summary(self.features(normalised(view)).flatten(1)).relu()).log_softmax(-1)}


class DiceNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            conv(3, 32, 4, 2),
            conv(32, 48, stride=2),
            Residual(conv(48, 48)),
            Residual(conv(48, 48)),
            conv(48, 64, stride=2),
            Place(64, 6, 6),
            Residual(conv(64, 64)),
            Residual(conv(64, 64)),
            conv(64, 96, stride=2),
        )
        self.output = nn.Linear(96, DIE_CLASSES)
        self.pose_output = nn.Linear(96 * 9, 3)
        self.pose_output.weight.data *= 0.1

    def forward(self, view: Tensor) -> dict[str, Tensor]:
        logs = normalised(view)
        logs = logs - logs.mean((2, 3), keepdim=True) * 0.7
        # Blur and dim light leave faint pips, so every crop is brought to about the same contrast.
        features = self.features(logs * torch.rsqrt(logs.square().mean((1, 2, 3), keepdim=True) * 2 + 0.004))
        return {
            "faces": self.output(features.mean((2, 3))).log_softmax(-1),
            "pose": self.pose_output(features.flatten(1)),
        }
