"""The command line. Each command imports what it needs only when it runs, which keeps `--help` quick."""

import io
import os
import sys
from collections.abc import Sequence

from bgvision import __version__
from bgvision.cli import analyze, completion, hint, labels, mobile, review, train, transcribe
from bgvision.cli.parser import Parser, protect_dashes
from bgvision.cli.stopping import termination_as_ctrl_c
from bgvision.errors import BgvisionError
from bgvision.system import quiet

EXAMPLES = """\
  bgvision analyze photo.jpg
  bgvision analyze match-photos --match 7 --report match.html
  bgvision hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10
  bgvision review match.mat --report review.html
  bgvision transcribe match.mp4 --match 7 --out match.mat
"""
WRONG_CALLS = {"bad_option", "bad_models", "cannot_write"}
INTERRUPTED = 130


def build_parser() -> Parser:
    description = "Photograph a backgammon board; get the position, the dice and the best move."
    parser = Parser(prog="bgvision", description=description, examples=EXAMPLES)
    parser.add_argument("--version", action="version", version=f"bgvision {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (analyze, hint, review, transcribe, labels, train, mobile, completion):
        module.add_commands(commands)
    return parser


def _prepare_streams() -> None:
    """A closed stream is None, and is treated as an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    quiet.own_process()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are tiny, and idle threads spin.
    parser = build_parser()
    completion.answer_shell(parser)
    arguments = parser.parse_args(protect_dashes(sys.argv[1:] if argv is None else argv))
    try:
        with termination_as_ctrl_c():
            return int(arguments.run(arguments))
    except BgvisionError as error:
        print(f"bgvision: {error.message}", file=sys.stderr)
        return 2 if error.code in WRONG_CALLS else 1
    except KeyboardInterrupt:
        print("\nbgvision: Stopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(
            f"bgvision: {error.filename or 'A file'} cannot be used ({error.strerror}); check it and try again.",
            file=sys.stderr,
        )
        return 1
