"""The net that counts borne-off checkers beside the board, layer by layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bgvision.training.vision.nets import Residual, conv, exposed
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.views import TRAY_MIDDLE

FINE, COARSE, STEP = 32, 48, 2
"""A cell of the output is `STEP` pixels wide, so that each layer of a tower has a peak of its own."""
EVEN_ODDS, STEEPNESS, LEAST_SPREAD = -1.3, 3, 0.08
"""A mark's logit at which its peak is as likely a checker as not, before the net has its say."""


def counted(checkers: Tensor, variance: Tensor) -> Tensor:
    """Log chances of each count in a stretch of cells. They fall away from its expected count."""
    total, spread = checkers.sum((1, 2))[:, None], LEAST_SPREAD + 0.5 * (variance.sum((1, 2))[:, None] + 1e-4).sqrt()
    return (-(torch.arange(COUNTS, dtype=torch.float32) - total).abs() / spread).log_softmax(1)


def _unfolded(cells: Tensor) -> Tensor:
    """Each cell's channels hold four finer cells. This keeps to four axes, which every runtime can transpose."""
    views, channels, rows, columns = cells.shape
    halved = cells.permute(0, 2, 3, 1).reshape(views * rows, columns, 2, channels // 2).transpose(1, 2)
    return halved.reshape(views, 2 * rows, 2 * columns, channels // 4)


def _with_detail(pixels: Tensor) -> Tensor:
    """The line between two checkers of one colour is faint, so fine detail gets a channel of its own, amplified."""
    grey = pixels.mean(1, keepdim=True)
    detail = 20 * (grey - functional.avg_pool2d(grey, 5, 1, 2, count_include_pad=False))
    return torch.cat([part.permute(0, 2, 3, 1) for part in (pixels, 2 * detail / (1 + detail.abs()))], 3).permute(
        0, 3, 1, 2
    )


def _twice(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class TrayNet(nn.Module):
    """It knows no place from another, so it can learn from small cuts of a side's view."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(4, FINE, 8, 2 * STEP, 2), Residual(conv(FINE, FINE)))
        self.middle = nn.Sequential(conv(FINE, COARSE, stride=2), Residual(conv(COARSE, COARSE)))
        self.coarse = nn.Sequential(conv(COARSE, COARSE, stride=2), Residual(conv(COARSE, COARSE)))
        self.middle_out = conv(COARSE, FINE)
        self.fine_out = nn.Sequential(Residual(conv(FINE, FINE)), Residual(conv(FINE, FINE)))
        self.output = nn.Conv2d(FINE, 4 * 3, 3, padding=1)
        self.output.weight.data *= 0.2

    def for_training(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each cell: its mark's logit, the chance that it is a checker's peak, and what it adds to the variance.

        Peaks are counted, since a summed density is as often one out as right.
        """
        fine = self.fine(_with_detail(exposed(views)))
        middle = self.middle(fine)
        features = self.fine_out(fine + _twice(self.middle_out(middle + _twice(self.coarse(middle)))))
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for a sum of 15.
            marks, trust, doubt = _unfolded(self.output(features.float())).unbind(3)
        heights = (marks := marks - 5).detach()
        is_peak = (heights >= functional.max_pool2d(heights[:, None], 3, 1, 1)[:, 0]).float()
        checkers = is_peak * torch.sigmoid(STEEPNESS * (heights - EVEN_ODDS) + 3 * trust)
        return marks, checkers, checkers * (1 - checkers) + torch.sigmoid(heights) * torch.sigmoid(doubt - 3)

    def forward(self, views: Tensor) -> dict[str, Tensor]:
        (_, *cells), ends = self.for_training(views), (slice(TRAY_MIDDLE // STEP), slice(TRAY_MIDDLE // STEP, None))
        return {"counts": torch.stack([counted(*(part[:, rows] for part in cells)) for rows in ends], 1)}
