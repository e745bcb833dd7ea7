"""`manage.py` with seeded dice, so that a test of a real server plays the same game each time.

Set STARHOLD_TEST_SEED to play another.
"""

import atexit
import gc
import os
import random
import sys
from pathlib import Path


def run():
    from config.cli import main
    from rules.dice import SystemDice

    generator = random.Random(os.environ.get("STARHOLD_TEST_SEED", "1"))
    SystemDice.__init__ = lambda dice: setattr(dice, "generator", generator)
    if os.environ.get("STARHOLD_TEST_QUICK_PASSWORDS"):
        from django.contrib.auth.hashers import PBKDF2PasswordHasher

        PBKDF2PasswordHasher.iterations = 1000
    main()


if __name__ == "__main__":
    # Looking for garbage, while modules load and again on the way out, is a quarter of a command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    run()
