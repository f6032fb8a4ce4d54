"""Tell a list of IDs, one a line, from a paste, where IDs stand among drawings and talk."""

import re

from bgvision.game.ids import MATCH_LABEL, POSITION_LABEL, find_ids, is_id

POINT_NUMBERS = re.compile(r"13\W{1,6}14\W{1,6}15\W{1,6}16\W{1,6}17|17\W{1,6}16\W{1,6}15\W{1,6}14\W{1,6}13")
BOARD_ROW = re.compile(r"([|\u2502\u2503\u2551][^|\u2502\u2503\u2551]{1,30}){3}[|\u2502\u2503\u2551]")
LEAST_BOARD_ROWS = 6


def is_skipped(line: str) -> bool:
    """Blank, or a comment."""
    return line.strip("\ufeff\u200b\x1a").strip()[:1] in ("", "#")


def awaits_match_id(line: str) -> bool:
    """Whether a labelled Position ID stands alone on the line."""
    return bool(POSITION_LABEL.search(line)) and any(":" not in written for written in find_ids(line))


def stands_alone(line: str) -> bool:
    """Whether the line gets the same one answer in a list as in a paste, whatever follows."""
    return not awaits_match_id(line) and (len(find_ids(line)) == 1 or is_id(line))


def is_paste(lines: list[str]) -> bool:
    plain = [line for line in lines if not stands_alone(line)]
    if any(map(POINT_NUMBERS.search, plain)) or sum(bool(BOARD_ROW.search(line)) for line in plain) >= LEAST_BOARD_ROWS:
        return True
    return any(map(awaits_match_id, plain)) and any(map(MATCH_LABEL.search, plain))
