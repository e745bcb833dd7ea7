"""Writes the demo's archives and backup in today's format: python -m tests.transfer.release"""

import tempfile
from pathlib import Path

from tests.support.site import PREPARE, ROOT, Site

RELEASED = ROOT / "tests/transfer/released"
DEMO = "from hosting import demo\ndemo.install()\n"
SLUGS = "from hosting import demo\nprint(*demo.CAMPAIGNS)"
VERSION = "from transfer.archive.layout import VERSION\nprint(VERSION)"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        # So that no generated secret is in the backup.
        site.env |= {"STARHOLD_SECRET_KEY": "released", "STARHOLD_DEMO_PASSWORD": "released"}
        version = site.shell(PREPARE + DEMO + VERSION)
        # Each game's shapes are in a campaign of its own.
        commands = {f"backup-{version}": ["backup"]} | {
            f"campaign-{version}{slug.removeprefix('demo')}": ["export_campaign", slug]
            for slug in site.shell(SLUGS).split()
        }
        for name, command in commands.items():
            if (path := RELEASED / f"{name}.zip").exists():
                print(f"Kept {path.name}, which is never written again.")
            else:
                site.run(*command, path).check_returncode()
                print(f"Wrote {path.name}.")
