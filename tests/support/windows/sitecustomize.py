"""A stand-in for Windows, for any Python process that has this folder on its PYTHONPATH.

A file that some process holds open cannot be renamed, replaced or deleted, and the functions that
only Unix has are gone.
"""

import glob
import os
import sys
from contextlib import suppress


def held_open():
    for link in glob.glob("/proc/[0-9]*/fd/*"):
        with suppress(OSError):
            yield os.readlink(link)


def share_nothing(event, args):
    names = args[: {"os.rename": 2, "os.remove": 1, "os.link": 1}.get(event, 0)]
    # On Windows, filelock has another way with its own files.
    paths = {os.path.realpath(each) for each in names if not os.fsdecode(each).endswith(".lock")}
    if paths and paths & {*held_open()}:
        raise PermissionError(13, "The file is being used by another process", names[0])


sys.addaudithook(share_nothing)
for name in ("fork", "nice", "chown", "killpg", "setsid"):
    delattr(os, name)
