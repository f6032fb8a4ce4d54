"""From a film's moments to its likeliest events. Each direction of play is searched until one is far ahead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from bgvision.engine.evaluator import Evaluator
from bgvision.errors import BgvisionError
from bgvision.film.corrections import NotedPosition, NotedTurn
from bgvision.film.lattice import Event, Move, best_events, move_chances
from bgvision.film.palette import learn_palette
from bgvision.film.piling import BURIED, sizes_and_piles
from bgvision.film.plays import PlayFinder
from bgvision.film.search import Givens, Search
from bgvision.film.sightings import sightings
from bgvision.film.sights import Sight, sights_to_try, slid_back, slips_of
from bgvision.film.store import Store
from bgvision.film.throws import Throw, find_throws
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.hints import SLOT_OF_POINT, home_chances
from bgvision.vision.models import Model
from bgvision.vision.reading import QUADRANTS

FAR_AHEAD, CLOSE_CALL = 60.0, 3.0
AHEAD_OF_OBSTRUCTED = 18.0
"""A search with hidden points is slow and seldom right, so it is dropped sooner."""
SHORT_SET = 6.0
"""The cost of supposing a set with fewer than 15 checkers a side."""
MOMENTS_A_TURN, FEWEST_UNSEEN = 6, 0.05
MOMENTS_COUNTED = 150
ODD_DIRECTION = 0.002


@dataclass(frozen=True)
class Decoded:
    events: list[Event]
    chances: dict[Move, float]
    throws: list[Throw]
    clear: list[float]
    """For each moment, the share of the board in view."""
    light_home: str
    other_home: str | None
    """One that fits nearly as well."""
    checkers: int
    sight: Sight


class _Setting(NamedTuple):
    home: str
    checkers: int
    sight: Sight

    @property
    def most_behind(self) -> float:
        return AHEAD_OF_OBSTRUCTED if self.sight.camera_side else FAR_AHEAD


def _home_odds(layouts: list[np.ndarray], direction: Model) -> dict[str, float]:
    """Logs. A long film settles the direction by its plays, and a short one may need the look of its positions."""
    chances = [home_chances(direction, counts) for counts in layouts[::10]] or [np.ones(len(QUADRANTS))]
    return dict(zip(QUADRANTS, np.log(np.mean(chances, 0) + ODD_DIRECTION).tolist(), strict=True))


def decode_film(
    moments: Store,
    evaluator: Evaluator,
    direction: Model,
    light_home: str | None = None,
    notes: Sequence[NotedTurn | NotedPosition] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Decoded:
    total = len(moments)
    if not (palette := learn_palette(moments, total)):
        cure = "film the whole board, from above or from up to 45° off"
        raise BgvisionError("no_board", f"No backgammon board with checkers was found; {cure}.")
    throws = find_throws(moments)
    unseen = np.clip(1 - len(throws) * MOMENTS_A_TURN / total, FEWEST_UNSEEN, 1)
    givens = Givens(PlayFinder(evaluator), throws, -float(np.log(unseen)), notes)
    slips = slips_of(moments)
    first_seen = map(slid_back, sightings(islice(moments, MOMENTS_COUNTED), palette, BURIED), slips)
    layouts = [seen.counts for seen in first_seen if seen.clear == 1]
    home_odds, (sizes, buried) = _home_odds(layouts, direction), sizes_and_piles(layouts)
    searches = {
        _Setting(home, size, sight): Search(givens, SLOT_OF_POINT[QUADRANTS.index(home), 0], size)
        for sight in sights_to_try(moments, layouts)
        for size in (sizes[:1] if sight.camera_side else sizes)
        for home in ([light_home] if light_home else QUADRANTS)
    }

    clear: list[float] = []

    def merit(key: _Setting) -> float:
        cost = SHORT_SET * (key.checkers < CHECKERS_A_SIDE) + key.sight.cost(len(clear))
        return searches[key].nodes[0].score + home_odds[key.home] - cost

    for done, sighting in enumerate(map(slid_back, sightings(moments, palette, buried), slips), 1):
        clear.append(sighting.clear)
        for key, search in list(searches.items()):
            try:
                search.advance(key.sight.corrected(sighting), last=done == total)
            except BgvisionError:
                del searches[key]
                if not searches:
                    raise
        top = max(map(merit, searches))
        searches = {key: search for key, search in searches.items() if merit(key) > top - key.most_behind}
        progress(done, total)
    best, *others = sorted(searches, key=merit, reverse=True)
    rival = next((key.home for key in others if key.home != best.home and merit(key) > merit(best) - CLOSE_CALL), None)
    ends = searches[best].nodes
    return Decoded(best_events(ends[0]), move_chances(ends), throws, clear, best.home, rival, best.checkers, best.sight)
