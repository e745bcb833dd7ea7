import json
import shutil
import socket
import subprocess
import sys

import pytest
from django.templatetags.static import static

from tests.support.site import ROOT


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (
            ["2d6+1", "--dice", "3,4"],
            {"faces": [3, 4], "total": 8, "success": None, "critical": None, "chance": None},
        ),
        (["-1d6", "--dice", "4"], {"total": -4}),
        (
            ["va 14", "--dice", "20"],
            {"faces": [20], "total": 20, "success": True, "critical": True, "chance": 0.75},
        ),
    ],
)
def test_roll_prints_one_json_document_and_touches_no_data(site, args, expected):
    result = site.run("roll", *args, "--json")
    assert json.loads(result.stdout).items() >= expected.items()
    assert not (site.folder / "data").exists()


def test_roll_shows_its_working_and_names_a_mistake(site):
    worked = site.run("roll", "va 10+2 adv # dodge", "--dice", "3,8").stdout
    assert worked == "va 10+2 adv: [(3) 8] = 10 · needed 10+ · success · chance 87.8% · dodge\n"
    refused = site.run("roll", "2d6+", "--json")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "2d6+▸" in refused.stderr


def test_admin_link_prepares_an_empty_folder(site):
    site.env["STARHOLD_URL"] = "https://games.example.org"
    assert site.run("admin_link").stdout.startswith("https://games.example.org/setup/")
    assert (
        site.shell(
            "from ships.models import Design;"
            "print(Design.objects.filter(ruleset='starships-d20').count())"
        )
        == "12"
    )


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", site.port)):
        result = site.run("serve", "--port", str(site.port))
    assert result.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{site.port}" in result.stderr


@pytest.mark.thorough
def test_the_demo_is_added_once_and_keeps_its_password(site):
    passwords = []
    for _start in range(2):
        passwords.append(site.start("--demo").link("Password"))
        assert site.stop() == 0
    assert passwords[0] == passwords[1]
    assert {each.name for each in site.folder.iterdir()} == {"data", "serve.log"}
    facts = site.shell(
        "from accounts.models import User; from ships.models import Crew;"
        f"print([(u.username, u.is_staff, u.check_password({passwords[0]!r}))"
        " for u in User.objects.order_by('pk')],"
        "Crew.objects.get(campaign__slug='demo', character__secret=True).character.name)"
    )
    accounts = [(name, False, True) for name in ("gm", "iria", "okoro", "sable")]
    assert facts == f"{accounts} The Quiet Passenger"


def committed_copy(folder):
    """The working tree as a repository, without what git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("how", ["wheel", pytest.param("git", marks=pytest.mark.thorough)])
def test_an_installed_package_serves_outside_the_checkout(demo_site, tmp_path, how):
    def uv(*args):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], cwd=tmp_path, check=True)

    source = committed_copy(tmp_path / "source")
    package = f"git+file://{source}"
    if how == "wheel":
        uv("build", "--out-dir", "dist", source)
        package = next(tmp_path.glob("dist/*.whl"))
    uv("venv", "--python", sys.executable, "env")
    uv("pip", "install", "--python", "env", package)
    shutil.rmtree(source)

    site = demo_site
    site.command = [str(tmp_path / "env/bin/starhold")]
    site.start("--demo")
    assert "Sign in" in site.get("/accounts/login/")
    assert "--accent" in site.get(static("css/base.css"))
    assert "For developers" in site.get("/manual/playing/")
    assert site.stop() == 0
