"""`serve` and the commands, away from the tidy Linux folder in which the other tests run them."""

import json
import subprocess
import zipfile

import pytest

from hosting import demo
from tests.support.programs import wait_until
from tests.support.site import ROOT, Site

ASK_FOR_A_BACKUP = "from campaigns.models import Job; Job.objects.create(kind='backup')"


@pytest.fixture
def windows(demo_site):
    stand_in = {"PYTHONPATH": str(ROOT / "tests/support/windows"), "PYTHONIOENCODING": "cp1252"}
    demo_site.env |= stand_in
    return demo_site


def backs_up_by_itself(site):
    site.shell(ASK_FOR_A_BACKUP)
    (kept,) = wait_until(lambda: [*site.folder.glob("data/backups/nightly-*.zip")], "a backup")
    return zipfile.is_zipfile(kept)


@pytest.mark.thorough
def test_windows_serves_backs_up_exports_and_restores_over_a_damaged_database(windows):
    site = windows.start()
    assert "Sign in" in site.get("/accounts/login/")
    assert (site.folder / "data/secret-key").read_text()
    assert backs_up_by_itself(site)
    assert site.stop() == 0
    (site.folder / "site.zip").write_bytes(b"Last week's")
    for command in (["backup", "site.zip"], ["export_campaign", "demo", "demo.zip"]):
        assert site.run(*command).stderr == ""
    (site.folder / "data/starhold.sqlite3").write_bytes(b"Not a database" * 100)
    for _over_the_damaged_and_then_the_sound in range(2):
        assert site.run("restore", "site.zip").stderr == ""
    assert site.run("import_campaign", "demo.zip", "--gm", "iria").stderr == ""


def test_output_that_goes_to_a_file_is_utf_8_whatever_the_code_page(windows):
    rolled = windows.run("roll", "1d6 # Ωmega → 星", "--dice", "3")
    assert rolled.stdout.endswith("Ωmega → 星\n"), rolled.stderr


def test_several_processes_say_that_windows_needs_serve(windows):
    windows.env["REDIS_URL"] = "redis://127.0.0.1:1/0"
    assert "use serve" in windows.run("web", "--port", str(windows.port)).stderr


def test_macos_allows_few_open_files_and_serve_asks_for_more(demo_site):
    demo_site.command = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "-", *demo_site.command]
    limits = f"/proc/{demo_site.start().process.pid}/limits"
    with open(limits) as lines:
        assert next(int(each.split()[3]) for each in lines if "open files" in each) > 1000


def test_python_files_in_the_working_folder_are_not_taken_for_ours(demo_site):
    for name in ("config", "random"):
        (demo_site.folder / f"{name}.py").write_text("raise SystemExit('Somebody else’s script')")
    assert backs_up_by_itself(demo_site.start())


@pytest.mark.thorough
def test_first_starts_on_one_folder_take_turns(site):
    with Site(site.folder) as second:
        second.log = site.folder / "second.log"
        for each in (site, second):
            with each.log.open("w") as log:
                command = [*each.command, "serve", "--demo", "--port", str(each.port)]
                each.process = subprocess.Popen(command, env=each.env, stdout=log, stderr=log)
        for each in (site, second):
            wait_until(each.healthy, "both sites", 180)
        assert site.link("Password") == second.link("Password")
    count = "from campaigns.models import Campaign; print(Campaign.objects.count())"
    assert json.loads(site.shell(count)) == len(demo.CAMPAIGNS)
