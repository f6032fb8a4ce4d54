"""The net that counts borne-off checkers beside the board, layer by layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bgvision.training.vision.nets import Residual, conv, exposed
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.views import TRAY_MIDDLE

FINE, COARSE, JUDGE, STEP = 32, 48, 16, 2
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
        self.output = nn.Conv2d(FINE, 4, 3, padding=1)
        self.judge = nn.Sequential(conv(2, JUDGE, 6, 2, 2), Residual(conv(JUDGE, JUDGE, padding=2, dilation=2)))
        self.judge_output = nn.Conv2d(JUDGE, 3, 1)
        for layer in (self.output, self.judge_output):
            layer.weight.data *= 0.2
        self.get_parameter("output.bias").data -= 5  # Few cells are marked.

    def marks(self, views: Tensor) -> Tensor:
        """For each cell, the logit of a checker's middle."""
        fine = self.fine(_with_detail(exposed(views)))
        middle = self.middle(fine)
        features = self.fine_out(fine + _twice(self.middle_out(middle + _twice(self.coarse(middle)))))
        with torch.autocast("cpu", enabled=False):  # bfloat16 would make neighbours equal, and both of them peaks.
            return _unfolded(self.output(features.float()))[..., 0]

    def tallied(self, marks: Tensor) -> tuple[Tensor, Tensor]:
        """For each square of four cells: how many checkers it holds, and what it adds to the variance.

        Peaks are counted, since a summed density is as often one out as right. The judge sees nothing but the marks, so
        crisp ones are trusted whatever the board looks like, and a smear is not.
        """
        marks = marks[:, None]
        chances, is_peak = marks.sigmoid(), (marks >= functional.max_pool2d(marks, 3, 1, 1)).float()
        judged = self.judge(torch.cat([chances, is_peak * chances], 1))
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for a sum of 15.
            trust, missed, doubt = self.judge_output(judged.float()).unbind(1)
        heights = functional.max_pool2d(marks - 30 * (1 - is_peak), 2)[:, 0]
        peaks = torch.sigmoid(STEEPNESS * (heights - EVEN_ODDS) + 3 * trust)
        amount = functional.avg_pool2d(chances, 2)[:, 0]
        checkers = peaks + amount * torch.sigmoid(2 * missed - 3)
        return checkers, peaks * (1 - peaks) + 2 * amount * torch.sigmoid(2 * doubt - 3)

    def forward(self, views: Tensor) -> dict[str, Tensor]:
        squares, middle = self.tallied(self.marks(views)), TRAY_MIDDLE // (2 * STEP)
        ends = (slice(middle), slice(middle, None))
        return {"counts": torch.stack([counted(*(part[:, rows] for part in squares)) for rows in ends], 1)}
