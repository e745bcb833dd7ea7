"""Commands forked from a process that has loaded the code, which is most of what they cost.

Each is still a process of its own that has seen no data. Its settings are the default ones.
"""

import multiprocessing
import os
import sys
from importlib import import_module

from tests.support import seeded

PRELOADED = "tests.support.preloaded"
context = multiprocessing.get_context("forkserver")
context.set_forkserver_preload([PRELOADED, __name__])


def command(args, env, folder, outputs):
    from django.conf import settings

    from hosting.data import data_dir

    import_module(PRELOADED)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    settings.DATA_DIR = data_dir()
    settings.DATABASES["default"]["NAME"] = data_dir() / "starhold.sqlite3"
    sys.argv = ["starhold", *args]
    seeded.run()


class Forked:
    """As much of `Popen` as the tests use. `outputs` are the files for its output and errors."""

    def __init__(self, args, env, folder, outputs):
        for path in outputs:
            path.write_text("")
        self.process = context.Process(target=command, args=(args, env, folder, outputs))
        self.process.start()
        self.pid, self.kill = self.process.pid, self.process.kill

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout=None):
        self.process.join(timeout)
        assert self.poll() is not None, "It is still running."
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)
