"""Transcribe rendered films of the engine's matches, and score them against the matches themselves.

The part `accuracy` films one match for each seed. The part `speed` times 1080p video at 30 frames a second.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from common import BGVISION, cost_of, print_table

import av

from bgvision.game.files.mat.reader import read_match
from bgvision.game.files.mat.writer import mat_text
from bgvision.game.gnubg_id import position_id
from bgvision.game.match import Match

GNUBG_TURNS = """\
import gnubg
gnubg.command("import mat {path}")
games = gnubg.match(analysis=0, statistics=0)["games"]
# An illegal play that is given as a position becomes a roll that is set, and no move.
print("TURNS", sum("dice" in action for game in games for action in game["game"]))
"""
COLUMNS = (
    "Turns",
    "Right",
    "Others",
    "Silent",
    "Right but doubted",
    "Doubles",
    "Found",
    "Made up",
    "Results",
    "Imported",
)


def film(path: Path, seed: int, length: int, drawn: bool, full_hd: bool = False) -> None:
    """Writes the video, and the true match beside it."""
    from drawn_film import Cartoon

    from bgvision.render.films.script import played_match
    from bgvision.render.films.shooting import Shooting, film_match, write_video

    match = played_match(seed, length, lapses=not drawn)
    shooting = Shooting((1920, 1080), 30, preset="veryfast") if full_hd else Shooting(rate=10, tilts=(30, 55))
    if full_hd:
        match = replace(match, games=(replace(match.games[0], turns=match.games[0].turns[:10], winner=None),))
    path.with_suffix(".mat").write_text(mat_text(match), encoding="utf-8")
    if drawn:
        write_video(Cartoon(seed, shooting.size, shooting.rate).frames(match), path, shooting)
    else:
        film_match(match, seed, path, shooting)


def filmed(path: Path, *how: Any) -> Path:
    # A child's peak memory starts at its parent's, so the renderer stays out of this process.
    if not path.exists():
        with ProcessPoolExecutor(1) as pool:
            pool.submit(film, path, *how).result()
    return path


def turns_in_gnubg(path: Path) -> int:
    script = path.with_suffix(".py")
    script.write_text(GNUBG_TURNS.format(path=path))
    output = subprocess.run(["gnubg", "-t", "-q", "-r", "-p", script], capture_output=True, text=True, check=False)
    return int(output.stdout.partition("TURNS")[2] or -1)


def tally(answer: dict[str, Any], truth: Match) -> Counter[str]:
    """A turn is right with its position and roll. A mistake is silent with no doubt there or on the turn before."""
    given, true = ([turn for game in games for turn in game["turns"]] for games in (answer["games"], _games(truth)))
    plays, true_plays = ([turn for turn in turns if turn["action"] == "play"] for turns in (given, true))
    edits = SequenceMatcher(None, list(map(_key, plays)), list(map(_key, true_plays)), autojunk=False).get_opcodes()
    right = {k for edit, start, stop, _, _ in edits if edit == "equal" for k in range(start, stop)}
    mistakes = [k for k in range(len(plays)) if k not in right]
    mistakes += [at for edit, at, _, start, stop in edits if edit == "insert" for _ in range(start, stop)]
    doubles, true_doubles = ({_key(turn) for turn in turns if turn["action"] == "double"} for turns in (given, true))
    results = [(game["winner"], game["points"]) for game in answer["games"]]
    figures = (
        len(true_plays),
        len(right),
        len(plays) - len(right),
        sum(not any(turn["doubt"] for turn in plays[max(0, k - 1) : k + 1]) for k in mistakes),
        sum(bool(plays[k]["doubt"]) for k in right),
        len(true_doubles),
        len(doubles & true_doubles),
        len(doubles - true_doubles),
        results == [(game.winner, game.points) for game in truth.games],
    )
    return Counter(dict(zip(COLUMNS, map(int, figures), strict=False)))


def _games(match: Match) -> list[dict[str, Any]]:
    turns = [turn for game in match.games for turn in game.turns]
    return [{"turns": [{"action": t.action, "gnubg_id": position_id(t.state.position), "dice": t.dice} for t in turns]}]


def _key(turn: dict[str, Any]) -> tuple[object, ...]:
    return turn["gnubg_id"].partition(":")[0], *sorted(turn["dice"] or ())


def accuracy(folder: Path, seeds: range, length: int, drawn: bool) -> None:
    def row(seed: int) -> list[object]:
        video = filmed(folder / f"{'drawn' if drawn else 'rendered'}-{seed}.mp4", seed, length, drawn)
        truth, out = read_match(video.with_suffix(".mat").read_text()).match, video.with_suffix(".found.mat")
        flags = ["--json", "--depth", "0", "--match", str(truth.rules.length), "--out", out]
        answer = json.loads(subprocess.run([*BGVISION, "transcribe", video, *flags], capture_output=True).stdout)
        figures = tally(answer, truth)
        plays = sum(turn["action"] == "play" for game in answer["games"] for turn in game["turns"])
        figures["Imported"] = int(turns_in_gnubg(out) == plays)
        total.update(figures)
        return [seed, *(figures[name] for name in COLUMNS)]

    total = Counter[str]()
    print_table(("Seed", *COLUMNS), map(row, seeds))
    print("| All |", " | ".join(str(total[name]) for name in COLUMNS), "|")


def repeated(video: Path, times: int, path: Path) -> float:
    """Copies the video's packets so many times over, and gives the copy's length in seconds."""
    with av.open(video) as source, av.open(path, "w") as copy:
        stream = source.streams.video[0]
        copied = copy.add_stream_from_template(stream)
        for turn in range(times):
            source.seek(0)
            for packet in source.demux(stream):
                if packet.dts is not None:
                    packet.pts, packet.dts = (time + turn * stream.duration for time in (packet.pts, packet.dts))
                    packet.stream = copied
                    copy.mux(packet)
        return float(times * stream.duration * stream.time_base)


def speed(folder: Path, scratch: Path, times: int) -> None:
    video, rows = filmed(folder / "1080p.mp4", 0, 1, False, True), []
    cost_of([*BGVISION, "transcribe", video])
    for count in (times, 10 * times):
        seconds = repeated(video, count, copy := scratch / f"{count}.mp4")
        cost = cost_of([*BGVISION, "transcribe", copy])
        figures = seconds, cost.wall_seconds, cost.cpu_seconds, seconds / cost.wall_seconds, cost.megabytes
        rows.append([f"{figure:.1f}" for figure in figures])
    print_table(("Film s", "Wall s", "CPU s", "Times faster than it plays", "Peak MB"), rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("accuracy", "speed"))
    parser.add_argument("--films", type=Path, help="keeps the films here for the next run")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--matches", type=int, default=10)
    parser.add_argument("--length", type=int, default=3, help="of each match, in points")
    parser.add_argument("--drawn", action="store_true", help="flat cartoons in place of the renderer's films")
    parser.add_argument("--minutes", type=int, default=1, help="roughly, of the shorter film that is timed")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (films := arguments.films or Path(name)).mkdir(parents=True, exist_ok=True)
        if arguments.part == "speed":
            speed(films, Path(name), arguments.minutes)
        else:
            seeds = range(arguments.first_seed, arguments.first_seed + arguments.matches)
            accuracy(films, seeds, arguments.length, arguments.drawn)
