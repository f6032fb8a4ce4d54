"""The most likely legal layout, by dynamic programming over how many checkers each side has used."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE

TOTALS = CHECKERS_A_SIDE + 1
NEGLIGIBLE = 1e-7
Option = tuple[int, int]
"""So many light checkers and so many dark ones."""
Choice = dict[Option, float]
"""The chance of each option for one place."""


@dataclass(frozen=True)
class Decoded:
    options: list[Option]
    chance: float
    """That every option is right."""
    marginals: list[Choice]


def point_choice(count_chances: np.ndarray, light_chance: float) -> Choice:
    choice = {(0, 0): float(count_chances[0])}
    for count in range(1, TOTALS):
        choice[count, 0] = float(count_chances[count] * light_chance)
        choice[0, count] = float(count_chances[count] * (1 - light_chance))
    return choice


def _advance(table: np.ndarray, choice: Choice, combine: Callable[..., np.ndarray]) -> np.ndarray:
    advanced = np.zeros_like(table)
    for (light, dark), chance in choice.items():
        target = advanced[light:, dark:]
        combine(target, chance * table[: TOTALS - light, : TOTALS - dark], out=target)
    return advanced


def decode(choices: list[Choice], total_odds: np.ndarray) -> Decoded:
    """`total_odds[light, dark]` weighs each pair of totals; more than 15 of a colour is impossible."""
    choices = [
        {
            option: max(chance, NEGLIGIBLE)
            for option, chance in choice.items()
            if chance > NEGLIGIBLE or option == (0, 0)
        }
        for choice in choices
    ]
    nothing = np.zeros((TOTALS, TOTALS))
    nothing[0, 0] = 1
    sums, bests = [nothing], [nothing]
    for choice in choices:
        sums.append(_advance(sums[-1], choice, np.add))
        bests.append(_advance(bests[-1], choice, np.maximum))
    evidence, endings = (sums[-1] * total_odds).sum(), bests[-1] * total_odds
    light, dark = divmod(int(endings.argmax()), TOTALS)
    options, marginals, future = [], [], total_odds
    for choice, before, best in zip(choices[::-1], sums[-2::-1], bests[-2::-1], strict=True):
        marginals.append(
            {
                (a, b): float(p * (before[: TOTALS - a, : TOTALS - b] * future[a:, b:]).sum() / evidence)
                for (a, b), p in choice.items()
            }
        )
        future = _advance(future[::-1, ::-1], choice, np.add)[::-1, ::-1]
        options.append(
            max((p * best[light - a, dark - b], (a, b)) for (a, b), p in choice.items() if a <= light and b <= dark)[1]
        )
        light, dark = light - options[-1][0], dark - options[-1][1]
    return Decoded(options[::-1], float(endings.max() / evidence), marginals[::-1])
