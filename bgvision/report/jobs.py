"""Everything that is done for one photo of a batch, so that it can run in a worker."""

from dataclasses import dataclass, replace
from pathlib import Path

from bgvision.analysis.advising import Progress
from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.analysis.result import Analysis
from bgvision.errors import BgvisionError
from bgvision.report.debug import stage_pictures
from bgvision.report.diagram import SIZE
from bgvision.report.files import save_picture
from bgvision.report.overlay import thumbnail
from bgvision.report.page import card
from bgvision.report.picture import draw_picture, panels
from bgvision.vision.photo import load_photo


@dataclass(frozen=True)
class PhotoJob:
    source: str
    options: Options
    error: BgvisionError | None = None
    """Set when the input is already known to be bad."""
    picture: Path | None = None
    debug_prefix: Path | None = None
    wants_card: bool = False


def failed(job: PhotoJob, cause: str = "the reader crashed") -> tuple[Analysis, str]:
    error = BgvisionError(
        "failed", f"This photo could not be processed ({cause}); save it again as a JPEG, or report it."
    )
    analysis = Analysis(source=job.source, error=job.error or error)
    return analysis, card(analysis, [])


def _run(job: PhotoJob, progress: Progress | None) -> tuple[Analysis, str]:
    analysis, stages = analyze_photo(job.source, job.options, progress=progress)
    parts = panels(analysis, stages) if job.picture or job.debug_prefix or job.wants_card else []
    try:
        if job.picture and parts:
            save_picture(draw_picture(analysis, parts), job.picture, failed=analysis.error is not None)
        if job.debug_prefix and stages:
            for name, picture in (
                *stage_pictures(stages, job.options.threshold),
                ("5-state", draw_picture(analysis, parts)),
            ):
                save_picture(picture, Path(f"{job.debug_prefix}-{name}.png"))
    except BgvisionError as error:
        analysis = replace(analysis, error=error)
    if job.wants_card and analysis.error and analysis.error.code == "no_board":
        parts = [thumbnail(load_photo(job.source).rgb, SIZE[1])]
    return analysis, card(analysis, parts) if job.wants_card else ""


def run_photo_job(job: PhotoJob, progress: Progress | None = None) -> tuple[Analysis, str]:
    """The analysis, and its card for the page if one is wanted."""
    try:
        return failed(job) if job.error else _run(job, progress)
    except Exception as error:  # One bad photo never stops a batch.
        return failed(job, f"{type(error).__name__}: {' '.join(str(error).split())[:120]}")
