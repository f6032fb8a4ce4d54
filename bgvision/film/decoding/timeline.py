"""The little that is kept of each moment once it is decoded: about 30 bytes."""

from array import array
from bisect import bisect_left

from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.seeing.sightings import Sighting
from bgvision.film.decoding.times import Times
from bgvision.film.decoding.writing.cube import SeenCube, cube_in

HIDDEN_BELOW, HIDDEN_SECONDS = 0.5, 4


class Timeline:
    def __init__(self, names: Times) -> None:
        self.names, self.times, self.cubes = names, array("d"), array("f")
        self.clear, self.thrown = array("f"), array("b")
        """The share of the board in view, and whether a pair of dice is newly thrown."""

    def __len__(self) -> int:
        return len(self.clear)

    def add(self, moment: Moment) -> None:
        self.times.append(moment.time)
        self.cubes.extend(moment.cube.tolist())

    def add_sighting(self, sighting: Sighting) -> None:
        self.clear.append(sighting.clear)
        self.thrown.append(any(option.throw.is_new_at(sighting.number) for option in sighting.throws))

    def when(self, moment: int) -> str:
        return self.names.when(self.times[moment])

    def nearest(self, time: float) -> int:
        later = min(bisect_left(self.times, time), len(self) - 1)
        return min(max(0, later - 1), later, key=lambda moment: abs(self.times[moment] - time))

    def cube(self, moment: int) -> SeenCube | None:
        return cube_in(*self.cubes[4 * moment : 4 * moment + 4])

    def in_view(self, moment: int) -> bool:
        return self.clear[moment] > HIDDEN_BELOW

    def hidden_between(self, first: int, last: int) -> bool:
        """Whether a turn could have passed unseen."""
        moments = range(first, min(last, len(self) - 1))
        spans = [self.times[k + 1] - self.times[k] for k in moments if not self.in_view(k)]
        return sum(spans) >= (1 if self.names.photos else HIDDEN_SECONDS)
