"""Commands that onearm suggests, quoted so that they can be pasted into a shell."""

import os
import shlex
import subprocess

from onearm.text import printable


def command_line(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return printable(join(["onearm", *arguments]))
