"""Writes the demo's archive and backup in the present format: python -m tests.transfer.release"""

import tempfile
from pathlib import Path

from tests.support.site import PREPARE, ROOT, Site

RELEASED = ROOT / "tests/transfer/released"
DEMO = "from hosting import demo\ndemo.install()\n"
VERSION = "from transfer.archive.layout import VERSION\nprint(VERSION)"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        # So that no generated secret is in the backup.
        site.env |= {"STARHOLD_SECRET_KEY": "released", "STARHOLD_DEMO_PASSWORD": "released"}
        version = site.shell(PREPARE + DEMO + VERSION)
        for kind, command in {
            "campaign": ["export_campaign", "demo"],
            "backup": ["backup"],
        }.items():
            if (path := RELEASED / f"{kind}-{version}.zip").exists():
                print(f"Kept {path.name}, which is never written again.")
            else:
                site.run(*command, path).check_returncode()
                print(f"Wrote {path.name}.")
