"""Campaigns in mid-play, made by playing them through the same services as a table would."""

import os

from django.contrib.auth.hashers import make_password
from django.core.management import CommandError
from django.db import transaction

from accounts.models import User
from campaigns.founding import DEMO_SLUG as SLUG
from campaigns.models import Campaign, Member
from hosting.data import kept_secret
from hosting.demo import adventure, fading_suns, mini_six, own_game, simulacres, starships, titans
from hosting.demo.table import GM, USERNAMES

__all__ = ["CAMPAIGNS", "GM", "SLUG", "USERNAMES", "install"]

# By slug, what founds and plays each.
CAMPAIGNS = {
    SLUG: adventure.play,
    "demo-starships-d20": starships.play,
    "demo-fading-suns": fading_suns.play,
    "demo-mini-six": mini_six.play,
    "demo-simulacres": simulacres.play,
    "demo-titans": titans.play,
    "demo-own-game": own_game.play,
}


def install() -> str:
    """Adds the demo if it is missing, and returns its accounts' password."""
    password = os.environ.get("STARHOLD_DEMO_PASSWORD") or kept_secret("demo-password", 9)
    with transaction.atomic():
        taken = set(Campaign.objects.filter(slug__in=CAMPAIGNS).values_list("slug", flat=True))
        if SLUG not in taken:
            users = {name: account(name) for name in USERNAMES}
            for slug, play in CAMPAIGNS.items():
                if slug not in taken:
                    play(users, slug)
                    catch_up(Campaign.objects.get(slug=slug))
        demo_accounts = User.objects.filter(is_demo=True)
        first = demo_accounts.first()
        if first and not (first.password and first.check_password(password)):
            demo_accounts.update(password=make_password(password))
    return password


def catch_up(campaign: Campaign) -> None:
    """Or the list of campaigns would report their making as news."""
    Member.of(campaign).update(seen=campaign.revision)


def account(name: str) -> User:
    """They outlast a demo that was deleted."""
    user = User.objects.called(name).first() or User.objects.create(username=name, is_demo=True)
    if not user.is_demo:
        raise CommandError(
            f"The demo needs the username {name}, which is taken. "
            "Serve without --demo, or set STARHOLD_DATA_DIR to another folder."
        )
    return user
