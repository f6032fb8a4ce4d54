"""Read SGF as a match."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

from bgvision.errors import BgvisionError
from bgvision.game.files.draft import Draft, GameDraft
from bgvision.game.files.header import TAG, UNKNOWN, Tags, switch
from bgvision.game.files.limits import cut_short
from bgvision.game.files.scribe import GameRead, Score, Scribe
from bgvision.game.files.sgf.nodes import COLOURS, INFO, LETTERS, Node, Tree, trees_in
from bgvision.game.match import SEATS
from bgvision.game.moves import Dice, Step
from bgvision.game.position import Position
from bgvision.game.state import CENTRE, GameState

PLAY = re.compile(r"([1-6])([1-6])((?:[a-y][a-xz]){0,8})")
RESULT = re.compile(r"([WB])\+([0-9]{1,6})?.*", re.I | re.S)
OWNERS = {"w": SEATS[0], "b": SEATS[1], "c": CENTRE}
VARIATIONS = re.compile(r"\b(?!Backgammon)\w*gammon\w*", re.I)


def _garbled(name: str, value: str) -> BgvisionError:
    return BgvisionError("bad_line", f"{f'{name}[{value[:40]}]'!r} is not backgammon; correct it.")


def _actor(node: Node) -> int | None:
    return next((player for player, colour in enumerate(COLOURS) if colour in node.properties), None)


def _points(node: Node, name: str, player: int) -> Counter[int]:
    points = Counter[int]()
    for value in node.values(name):
        if not re.fullmatch(r"[a-y](:[a-y])?|z?", value):
            raise _garbled(name, value)
        letters = map(chr, range(ord(value[0]), ord(value[-1]) + 1)) if value not in ("", "z") else ()
        points.update(map(LETTERS[player].index, letters))
    return points


def _board_after(node: Node, board: Position) -> Position:
    sides = []
    for player, side in enumerate((board, board.flipped())):
        emptied = _points(node, "AE", player)
        kept = Counter({point: n for point, n in enumerate(side.counts) if n > 0 and point not in emptied})
        sides.append(kept + _points(node, f"A{COLOURS[player]}", player))
    try:
        return Position.from_points(*sides)
    except ValueError:
        raise BgvisionError("bad_line", "The position has both players on one point; correct it.") from None


class _Reader(Scribe):
    """gnubg gives some illegal plays as a roll, and then a board with the other player on turn."""

    def __init__(self, start: GameState, checkers: int, tree: Tree) -> None:
        super().__init__(start, checkers)
        self.on_roll: int | None = None
        self.rolled: Dice | None = None
        root, *nodes = tree.nodes
        next_actors: list[int | None] = [None]
        for node in reversed(nodes):
            actor = self._named(node) if "DI" in node.properties else _actor(node)
            next_actors.append(next_actors[-1] if actor is None else actor)
        with self:
            self.line = root.line
            self._set(root, next_actors.pop())
            for node in nodes:
                self.line = node.line
                self._set(node, next_actors.pop())
                if (player := _actor(node)) is not None:
                    self._act(player, node.value(COLOURS[player]))
                self.comment(node.value("C"))
            if tree.garbled and not tree.cut:
                self.line = tree.garbled
                raise BgvisionError("bad_line", "What follows there is not SGF; correct it.")
            if self.rolled:
                self.settle_beaver()
                self.hold(self.rolled)

    @staticmethod
    def _named(node: Node) -> int | None:
        return COLOURS.index(name) if (name := node.value("PL").upper()) in COLOURS else None

    def _set(self, node: Node, next_actor: int | None) -> None:
        given = node.properties
        if given.keys() & {"AE", "AW", "AB"}:
            board = _board_after(node, self.state.board)
            if self.rolled and self.turn_known and (next_actor != self.player or self._named(node) == 1 - self.player):
                self.roll_to(self.rolled, replace(self.state, board=board).position)
            else:
                self.jump(board=board)
            self.rolled = None
        if "CV" in given:
            if not re.fullmatch(r"[0-9]{1,6}", value := node.value("CV")):
                raise _garbled("CV", value)
            self.jump(cube=int(value))
        if (owner := OWNERS.get(node.value("CP").lower())) is not None:
            self.jump(cube_owner=owner)
        if (player := self._named(node)) is not None and not self.state.offer:
            self.jump(turn=SEATS[player])
        if "DI" in given:
            if not (dice := PLAY.fullmatch(value := node.value("DI"))):
                raise _garbled("DI", value)
            self.rolled, self.turn_known = (int(dice[1]), int(dice[2])), True

    def _act(self, player: int, value: str) -> None:
        word, self.rolled = "".join(value.lower().split()), None
        if word == "double":
            self.turn_cube(player)
        elif word in ("take", "drop"):
            self.answer(word == "take")
        elif play := PLAY.fullmatch(word):
            points = list(map(LETTERS[player].index, play[3]))
            self.settle_beaver()
            self.seat(player)
            pairs = zip(points[::2], points[1::2], strict=True)
            self.roll((int(play[1]), int(play[2])), tuple(Step(a, b, False) for a, b in pairs if a != b))
        elif not word.startswith(("resign", "accept", "reject")):
            self.go_on()
            self.hold(None, _garbled(COLOURS[player], value))

    def comment(self, text: str) -> None:
        first, _, rest = text.partition("\n")
        if (tag := TAG.fullmatch(first)) and tag[1] == "Doubt" and self.turns:
            self.turns[-1], text = replace(self.turns[-1], doubt=tag[2]), rest
        self.remark(text)


def _read_game(tree: Tree, start: GameState, checkers: int, next_score: Score | None) -> GameRead:
    root, result = tree.nodes[0], None if tree.cut else RESULT.fullmatch(tree.nodes[0].value("RE"))
    winner, points = (COLOURS.index(result[1].upper()), int(result[2] or 0)) if result else (None, 0)
    scribe = _Reader(start, checkers, tree)
    read = scribe.finish(winner, points, next_score)
    if read.game.turns and read.game.turns[-1].action == "resign":
        scribe.comment(root.value("RC"))
    return replace(read, game=scribe.game())


def _numbers(root: Node) -> dict[str, int]:
    found = (re.fullmatch(r"(\w+) ?: ?([0-9]{1,5})", value.strip()) for value in root.values("MI"))
    return {number[1].lower(): int(number[2]) for number in found if number}


def _rules(root: Node) -> list[str]:
    return root.value("RU").lower().split(":")


def _game_draft(tree: Tree) -> GameDraft:
    root = tree.nodes[0]
    numbers = _numbers(root)
    score = (numbers.get("ws", 0), numbers.get("bs", 0)) if numbers else None
    crawford = "crawfordgame" in _rules(root) if "RU" in root.properties else None
    return GameDraft(score, crawford, partial(_read_game, tree), root.line)


def _header(roots: list[Node]) -> tuple[Tags, list[str]]:
    root, comments = roots[0], []
    tags = [(tag, root.value(name).replace("-", "." if name == "DT" else "-")) for name, tag in INFO.items()]
    for line in (line.strip() for node in roots for name in ("GC", "C") for line in node.value(name).splitlines()):
        if tag := TAG.fullmatch(line):
            tags.append((tag[1], tag[2]))
        elif line:
            comments.append(line)
    rules = _rules(root)
    stated = [switch("Crawford", "crawford" in rules), switch("Jacoby", "jacoby" in rules)]
    stated += [("Variation", name) for name in VARIATIONS.findall(root.value("RU"))]
    stated += [("CubeLimit", "1")] * ("nocube" in rules)
    return tags + [tag for tag in stated if (tag[0], UNKNOWN) not in tags], comments


def sgf_draft(text: str) -> Draft:
    found = trees_in(text)
    trees = [tree for tree in found if tree.nodes[0].value("GM") == "6"]
    cut = None
    if found and found[-1].cut:
        cut = cut_short(found[-1].garbled)
        if len(found[-1].nodes) == 1:
            trees = [tree for tree in trees if not tree.cut]
    if not trees:
        cause = "This SGF is of a game other than backgammon, or damaged"
        raise cut or BgvisionError("not_a_match", f"{cause}; give one that GNU Backgammon saved.")
    root = trees[0].nodes[0]
    tags, comments = _header([tree.nodes[0] for tree in trees])
    games = list(map(_game_draft, trees))
    if ("CrawfordGame", UNKNOWN) in tags:
        games[0] = replace(games[0], crawford=None)
    players = root.value("PW"), root.value("PB")
    return Draft(players, _numbers(root).get("length", 0), tags, comments, games, cut)
