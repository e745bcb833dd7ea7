"""The real settings, on a throwaway data folder and with quick password hashing."""

import atexit
import gc
import os
import shutil
import tempfile

# By default, looking for garbage takes a twentieth of the run.
gc.set_threshold(50_000)

folder = tempfile.mkdtemp(prefix="starhold-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)
for name in list(os.environ):
    if name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL") or (
        name.startswith("STARHOLD_") and not name.startswith("STARHOLD_TEST_")
    ):
        del os.environ[name]
os.environ["STARHOLD_DATA_DIR"] = folder
ON_POSTGRESQL = os.environ.get("STARHOLD_TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    # The port is filled in once the private server is up.
    os.environ["DATABASE_URL"] = "postgres://postgres@127.0.0.1:1/postgres"

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
if not ON_POSTGRESQL:
    # A file, because threads must share it and lock it as they do in earnest.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each test client would begin by listing the static files, which is a tenth of a test of pages.
WHITENOISE_AUTOREFRESH = True
