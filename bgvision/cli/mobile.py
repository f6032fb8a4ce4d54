"""`bgvision export` and `bgvision app`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from bgvision.cli import flags
from bgvision.cli.parser import Commands, add_command

EVERY_NETWORK = "0.0.0.0"
APP_EXAMPLES = """\
  bgvision app                # on this computer
  bgvision app --host         # also to a phone on the same network
  bgvision app --out site     # for any HTTPS host, from which a phone can install it
"""


def add_commands(commands: Commands) -> None:
    examples = "  bgvision export kit\n  bgvision export small-kit --quantize int8 --models my-models\n"
    parser = add_command(commands, "export", "write the TFLite kit for app developers", examples, run_export)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--quantize", choices=("float16", "int8"), help="store smaller weights (needs the train extra)")
    flags.add_models_flag(parser)

    parser = add_command(commands, "app", "serve the phone app", APP_EXAMPLES, run_app)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--host",
        nargs="?",
        const=EVERY_NETWORK,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="listen there, or alone on every network (default: loopback)",
    )
    where.add_argument("--out", type=Path, metavar="DIR", help="write a static site and don't serve it")
    parser.add_argument("--port", type=int, default=8642, metavar="N", help="default %(default)s; 0 takes any free one")
    flags.add_models_flag(parser)


def run_export(arguments: argparse.Namespace) -> int:
    from bgvision.mobile_export.folders import generated_folder
    from bgvision.mobile_export.kit import write_kit
    from bgvision.system.extras import require

    models = flags.options_from(arguments).models_folder
    if arguments.quantize:
        require("train", "--quantize")
    with generated_folder(arguments.folder) as staging:
        write_kit(staging, models, arguments.quantize)
    print(f"Wrote the kit to {arguments.folder}; start with manifest.json.")
    return 0


def run_app(arguments: argparse.Namespace) -> int:
    from tempfile import TemporaryDirectory

    from bgvision.app.server import make_server, network_address
    from bgvision.app.site import write_site
    from bgvision.mobile_export.folders import generated_folder

    models = flags.options_from(arguments).models_folder
    if arguments.out:
        with generated_folder(arguments.out) as staging:
            write_site(staging, models)
        print(f"Wrote the site to {arguments.out}; put it on any HTTPS host.")
        return 0
    with TemporaryDirectory() as scratch:
        write_site(Path(scratch), models)
        server = make_server(Path(scratch), arguments.host, arguments.port)
        address = network_address() if arguments.host == EVERY_NETWORK else arguments.host
        print(f"http://{address}:{server.server_port}/", flush=True)
        print("Open that address in a browser. Ctrl-C stops the server.", file=sys.stderr)
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0
