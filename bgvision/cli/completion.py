"""`bgvision completion`, through argcomplete."""

import argparse
import os

from bgvision.cli.parser import Commands, Parser, add_command

EXAMPLES = """\
  eval "$(bgvision completion bash)"      # in ~/.bashrc; likewise zsh
  bgvision completion fish | source
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "completion", "print the shell code for tab completion", EXAMPLES, run)
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def answer_shell(parser: Parser) -> None:
    """When the shell is asking for completions, give them and exit."""
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(parser)


def run(arguments: argparse.Namespace) -> int:
    from argcomplete.shell_integration import shellcode

    print(shellcode(["bgvision"], shell=arguments.shell))
    return 0
