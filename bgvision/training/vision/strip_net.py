"""The net that gives every slot's true count, buried checkers included, and counts those that are borne off.

Convolutions turn both halves into strips, one for each end of each point-wide column, the bar's and the trays' too.
Attention then judges each strip against the others. It calls the colours first and second, in either order.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bgvision.training.vision.nets import Place, Residual, conv, exposed
from bgvision.vision.graph.channels import CAMERA_CUES, COUNTS
from bgvision.vision.graph.views import CELL, CLOSE_PITCH, CLOSE_SIZE

ROWS, COLUMNS = CLOSE_SIZE[1] // (2 * CELL), 11
POINT_COLUMNS = slice(3, 9)
"""The tray's columns come before these, and the bar's after them."""
TOP_ROW, BOTTOM_ROW, BAR, OFF = range(4)
"""The densities: how many checkers of each kind a cell of the strips holds."""
FINE, COARSE, STRIP, WIDTH, SHADE = 48, 64, 64, 80, 8


def _levelled(features: Tensor) -> Tensor:
    return features * torch.rsqrt(features.square().mean(-1, keepdim=True) + 1e-4)


def _counted(judged: Tensor, total: Tensor) -> Tensor:
    """Log chances of each count. They fall away from the summed density, as steeply as the net trusts that sum."""
    distance = (torch.arange(COUNTS, dtype=torch.float32, device=total.device) - total).abs()
    return (judged[..., 1:] - distance * 10 * torch.sigmoid(judged[..., :1] - 2)).log_softmax(-1)


def _on_points(strips: Tensor) -> Tensor:
    """From half and end × column × value to half × end × point × value."""
    return strips.reshape(-1, 2, COLUMNS, strips.shape[-1])[:, :, POINT_COLUMNS]


def _by_corner(cells: Tensor) -> Tensor:
    """From board × half and column × row to half and end, for the columns beside the points."""
    beside = cells.reshape(-1, COLUMNS, 2, ROWS // 2)[:, : POINT_COLUMNS.start + 1]
    return beside.sum((1, 3)).flatten()


class Attention(nn.Module):
    """One transformer layer."""

    HEADS, HIDDEN = 4, 128

    def __init__(self) -> None:
        super().__init__()
        self.ask, self.answer = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(nn.Linear(WIDTH, self.HIDDEN), nn.ReLU(), nn.Linear(self.HIDDEN, WIDTH))

    def forward(self, tokens: Tensor) -> Tensor:
        asked = self.ask(_levelled(tokens)).view(*tokens.shape[:2], 3 * self.HEADS, -1).transpose(1, 2)
        queries, keys, values = asked.chunk(3, 1)
        weights = (queries @ keys.transpose(2, 3) * (WIDTH / self.HEADS) ** -0.5).softmax(-1)
        tokens = tokens + self.answer((weights @ values).transpose(1, 2).reshape(tokens.shape))
        return tokens + self.think(_levelled(tokens))


class Strips(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.gather = conv(FINE, STRIP, (2, 7), (2, CLOSE_PITCH // CELL), (0, 4))
        self.along = nn.Sequential(
            Place(STRIP, ROWS, COLUMNS),
            Residual(conv(STRIP, STRIP, (5, 1), padding=(2, 0))),
            Residual(conv(STRIP, STRIP)),
            Residual(conv(STRIP, STRIP, (3, 1), padding=(4, 0), dilation=(4, 1))),
        )
        self.cell_output = nn.Conv2d(STRIP, OFF + 1 + SHADE, 1)
        self.cell_output.weight.data *= 0.2
        self.embed = nn.Linear(3 * STRIP + 3, WIDTH)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """A token for each half, end and column; and the densities and shades, as half × column × value × row."""
        cells = self.along(self.gather(features))
        said, cells = self.cell_output(cells).float().permute(0, 3, 1, 2), cells.permute(0, 3, 2, 1)
        density, pooled = torch.sigmoid(said[:, :, : OFF + 1] - 4) * 8, []
        for end, rows in ((TOP_ROW, slice(ROWS // 2)), (BOTTOM_ROW, slice(ROWS // 2, None))):
            row, others, near = density[:, :, end : end + 1], density[:, :, BAR:, rows], cells[:, :, rows]
            means = [
                (weights / (weights.sum(3, keepdim=True) + 0.3) @ among).flatten(2)
                for weights, among in ((row.detach(), cells), (others.detach().sum(2, keepdim=True), near))
            ]
            pooled.append(torch.cat([*means, near.amax(2), row.sum(3) * 0.5, others.sum(3) * 0.5], 2))
        return self.embed(torch.stack(pooled, 1)), density, said[:, :, OFF + 1 :]


class StripNet(nn.Module):
    """Takes the two halves of each board one after the other, with their `camera_cues`."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv(3, 32, 6, 4), conv(32, FINE, stride=2))
        self.leaning = nn.Linear(CAMERA_CUES, FINE)
        self.fine = Residual(conv(FINE, FINE))
        self.coarse = nn.Sequential(
            conv(FINE, COARSE, stride=2),
            Place(COARSE, ROWS, CLOSE_SIZE[0] // (2 * CELL)),
            Residual(conv(COARSE, COARSE)),
        )
        self.style = nn.Sequential(nn.Linear(COARSE + CAMERA_CUES, COARSE), nn.ReLU(), nn.Linear(COARSE, COARSE))
        self.coarse_out = conv(COARSE, FINE)
        self.fine_out, self.tint = Residual(conv(FINE, FINE)), nn.Conv2d(3, FINE, 1)
        self.spot_output = nn.Conv2d(FINE, 2, 1)
        self.strips = Strips()
        self.places = nn.Parameter(torch.randn(2 * COLUMNS * WIDTH) * 0.3)
        self.attention = nn.Sequential(Attention(), Attention())
        self.strip_output = nn.Linear(WIDTH, 2 + SHADE + COUNTS + 1)
        self.summary = nn.Linear(2 * WIDTH, WIDTH // 2)
        self.board_output = nn.Linear(WIDTH // 2, 2 * (COUNTS + 1))
        for layer in (self.spot_output, self.strip_output, self.board_output, self.leaning):
            layer.weight.data *= 0.2

    def _features(self, views: Tensor, camera: Tensor) -> Tensor:
        pixels = exposed(views, together=2)
        fine = self.fine(self.stem(pixels) + self.leaning(camera)[..., None, None])
        coarse = self.coarse(fine)
        # What both halves hold tells each cell what this set's checkers look like.
        pooled = coarse.amax((2, 3)).view(-1, 2, COARSE).mean(1, keepdim=True).expand(-1, 2, -1).flatten(0, 1)
        coarse = self.coarse_out(coarse + self.style(torch.cat([0.3 * pooled, camera], 1))[..., None, None])
        # Finding checkers teaches the layers above to ignore hue, so it takes a short cut.
        colour = pixels[:, :, CELL // 2 :: CELL, CELL // 2 :: CELL]
        features = self.fine_out(fine + functional.interpolate(coarse, scale_factor=2.0))
        return features + self.tint(4 * colour - 3 * colour.mean(1, keepdim=True))

    def for_training(self, views: Tensor, camera: Tensor) -> dict[str, Tensor]:
        features = self._features(views, camera)
        alone, density, shades = self.strips(features)
        tokens = _levelled(alone) + self.places.view(1, 2, COLUMNS, WIDTH)
        tokens = _levelled(self.attention(tokens.reshape(-1, 4 * COLUMNS, WIDTH)))
        strips = self.strip_output(tokens).float()
        colours, _, judged = strips.split([1, 1 + SHADE, COUNTS + 1], 2)
        # A strip of the bar or a tray can hold both colours, so its token says how to tell its cells apart.
        rules = strips[..., 1 : 2 + SHADE].reshape(-1, 2, COLUMNS, 1 + SHADE).transpose(1, 2)
        halved = zip(rules.chunk(2, 2), shades.chunk(2, 3), strict=True)
        cell_colours = torch.cat([3 * rule[..., :1] + rule[..., 1:] @ shade for rule, shade in halved], 3).float()
        beside = density[:, :, BAR:].reshape(-1, 2 * COLUMNS, 2, ROWS)
        first = beside * torch.sigmoid(cell_colours).view(-1, 2 * COLUMNS, 1, ROWS)
        totals = torch.stack([first.sum((1, 3)), (beside - first).sum((1, 3))], 2)
        whole = self.board_output(self.summary(torch.cat([tokens.mean(1), tokens.amax(1) * 0.4], 1)).relu()).float()
        by_colour = _counted(whole.view(-1, 2, 1, COUNTS + 1), totals[..., None])
        amounts = density[:, POINT_COLUMNS, :BAR].sum(3).transpose(1, 2)
        return {
            "counts": _counted(_on_points(judged), amounts[..., None]),
            "colours": 4 * _on_points(colours)[..., 0],
            "bar": by_colour[:, 0],
            "off": by_colour[:, 1],
            "corners": torch.stack([_by_corner(part[:, :, OFF - BAR]) for part in (first, beside - first)]),
            "amounts": amounts,
            "density": density,
            "cell_colours": cell_colours[:, :, 0],
            "shades": _on_points(alone[..., :SHADE]),
            "spots": self.spot_output(features) - 4,
        }

    def forward(self, views: Tensor, camera: Tensor) -> dict[str, Tensor]:
        said = self.for_training(views, camera)
        return {name: said[name] for name in ("counts", "colours", "bar", "off", "corners")}
