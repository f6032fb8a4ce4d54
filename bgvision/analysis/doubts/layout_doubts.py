"""Doubts about the checkers, in the numbering of the player on roll."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from bgvision.analysis.corrections import Correction
from bgvision.analysis.doubts.note import Change, Note, note_of
from bgvision.analysis.players import Players
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.side import Side
from bgvision.vision.graph.counting.layout import LEAST_RIVAL, is_confident
from bgvision.vision.graph.hints import short_sides, still_coming_home
from bgvision.vision.reading import GRAVE_FLAWS, QUADRANTS, Alternative, Flaw, Layout, Reading, Slot

MOST_POINT_DOUBTS = 4
RISK_ONCE_CHECKED = 0.035
"""When the user has settled a doubted slot, the rivals that are left may have this chance in all."""
RETAKE: dict[Flaw, tuple[str, str]] = {
    "second_board": ("it shows a second board", "keep the other board out of the frame"),
    "cropped": ("the board is cut off", "move back"),
    "small": ("the board is small in it", "move closer"),
    "steep": ("it was taken from low down", "hold the phone higher"),
    "dark": ("it is dim", "turn on a lamp"),
    "blurred": ("it is blurred", "hold the phone still"),
    "glare": ("it has glare", "move out of the glare"),
    "loose_outline": ("the board's edges are unclear", "show all four corners"),
    "close_colours": ("the two colours look alike", "find whiter, more even lighting"),
    "tall_stack": ("a tall stack may hold more than it shows", "show every checker"),
}
"""Each flaw's cause and cure, in the order in which to mend them. "Light" and "dark" are kept for the sides."""


@dataclass(frozen=True)
class Wording:
    """How places and sides are named."""

    view: Viewpoint
    on_roll: Side
    players: Players

    def name(self, slot: Slot) -> str:
        return "bar" if slot[0] == "bar" else str(self.view.point(self.on_roll, slot))

    def amount(self, count: int) -> str:
        return f"{abs(count)} {self.players.name(Side.LIGHT if count > 0 else Side.DARK)}" if count else "none"

    def change(self, counts: dict[Slot, int]) -> Change:
        corrections = []
        for slot, count in counts.items():
            side = Side.DARK if count < 0 or slot == ("bar", 1) else Side.LIGHT
            point = None if slot[0] == "bar" else self.view.point(self.on_roll, slot)
            corrections.append(Correction(point, self.players.name(side), abs(count)))
        return Change(corrections=tuple(corrections))


def _is_legal(layout: Layout) -> bool:
    return all(layout.total(side) <= CHECKERS_A_SIDE for side in Side)


def _point_doubt(layout: Layout, rival: Alternative, others: list[Alternative], wording: Wording) -> Note | None:
    """A rival that would make 16 of a colour comes with the likeliest other change that makes room."""
    changes = [{rival.slot: rival.count}]
    changes += [{rival.slot: rival.count, other.slot: other.count} for other in others if other.slot != rival.slot]
    change = next((change for change in changes if _is_legal(with_counts(layout, change))), None)
    if change is None:
        return None
    where = "The bar" if rival.slot[0] == "bar" else f"The {wording.name(rival.slot)} point"
    message = f"{where} may hold {wording.amount(rival.count)}, not {wording.amount(layout.count(rival.slot))}."
    return note_of("point", message, wording.change(change), rival.slot, rival.count)


def _fullest(layout: Layout, side: Side, view: Viewpoint) -> Slot:
    return max((view.slot(side, point) for point in range(1, 26)), key=lambda slot: side.sign * layout.count(slot))


def _missing_checkers(layout: Layout, side: Side, rivals: list[Alternative], wording: Wording) -> Note:
    fullest, shown = _fullest(layout, side, wording.view), layout.total(side)
    gains = [
        {r.slot: r.count} for r in rivals if with_counts(layout, {r.slot: r.count}).total(side) > layout.total(side)
    ]
    # From above, a pile on a full point is invisible, so that is the likeliest place for them all.
    piled = {fullest: layout.count(fullest) + side.sign * (CHECKERS_A_SIDE - shown)}
    name, change = wording.players.name(side).title(), wording.change(gains[0] if gains else piled)
    message = f"{name} is not bearing off but shows only {shown}; the rest may be piled or hidden."
    return note_of("missing_checkers", message, change)


def _uncounted_checkers(layout: Layout, side: Side, wording: Wording) -> Note:
    """Its change only confirms the fullest point, which settles the doubt."""
    fullest, shown = _fullest(layout, side, wording.view), layout.total(side)
    message = (
        f"{wording.players.name(side).title()} shows {shown}, and the other {CHECKERS_A_SIDE - shown} are taken as "
        "borne off; check that none is piled or hidden."
    )
    return note_of("missing_checkers", message, wording.change({fullest: layout.count(fullest)}))


def _short_sides(
    reading: Reading, layout: Layout, settled: Collection[Slot], rivals: list[Alternative], wording: Wording
) -> Iterator[Note]:
    """Whoever has settled a point of a side that is bearing off has looked at its home."""
    counts, home = np.array(layout.counts), QUADRANTS.index(wording.view.light_home)
    short = short_sides(counts, np.array(reading.borne_off), np.array(reading.drawn))[home]
    for side, coming_home in compress(zip(Side, still_coming_home(counts)[home], strict=True), short):
        if coming_home:
            yield _missing_checkers(layout, side, rivals, wording)
        elif not any(wording.view.slot(side, point) in settled for point in range(1, 7)):
            yield _uncounted_checkers(layout, side, wording)


def _retake(flaws: tuple[Flaw, ...]) -> Note:
    found = [RETAKE[flaw] for flaw in RETAKE if flaw in flaws][:2] or [
        ("some checkers are unclear", "shoot from above")
    ]
    causes, cures = (" and ".join(part) for part in zip(*found, strict=True))
    flag = "--corners X,Y,X,Y,X,Y,X,Y" if "loose_outline" in flaws else "--set POINT=COLOUR:COUNT"
    message = f"The photo is hard to read, because {causes}. Check every point, or take it again: {cures}."
    return Note("photo", message, flag)


def layout_doubts(reading: Reading, layout: Layout, settled: Collection[Slot], wording: Wording) -> list[Note]:
    """`layout` is the reading's after the user's corrections, which settle their slots. No doubts means sure."""
    rivals = [rival for rival in reading.alternatives if rival.slot not in settled]
    unsure = not is_confident(reading.confidence, reading.drawn)
    if settled and len(rivals) < len(reading.alternatives):
        unsure = sum(rival.probability for rival in rivals) > RISK_ONCE_CHECKED
    likeliest = {rival.slot: rival for rival in reversed(rivals) if unsure and rival.probability > LEAST_RIVAL}
    ranked = sorted(likeliest.values(), key=lambda rival: -rival.probability)[:MOST_POINT_DOUBTS]
    doubts = [_point_doubt(layout, rival, rivals, wording) for rival in ranked]
    if hidden := [slot for slot in reading.hidden if slot not in settled]:
        names = sorted({wording.name(slot) for slot in hidden}, key=lambda name: (len(name), name))
        message = f"A hand, a cup or the photo's edge hides these points: {', '.join(names)}."
        doubts.append(note_of("hidden", message, wording.change({slot: layout.count(slot) for slot in hidden})))
    doubts += _short_sides(reading, layout, settled, rivals, wording)
    poor = {*GRAVE_FLAWS} & set(reading.flaws)
    if poor or (unsure and (reading.flaws or not any(doubts) or len(likeliest) > MOST_POINT_DOUBTS)):
        doubts.append(_retake(reading.flaws))
    return [doubt for doubt in doubts if doubt]
