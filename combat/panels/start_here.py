"""What leads each of the demo's people through a move, a handout and a harvest."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.models import Change, GameRow, Member
from combat.models import Combat
from combat.panels.steps import Step
from enclave.models import Harvest, WorkOrder
from rules.core.events import GM
from world.models import Article, Showing

# Begins the key of each write that made the demo, since nobody at the table did those.
SCRIPTED = "scripted:"


def changes_by(member: Member, *models: type[GameRow]) -> QuerySet[Change]:
    """What they have done themselves, and has not been undone."""
    return Change.objects.filter(
        entry__campaign=member.campaign,
        entry__member=member,
        entry__undoable=True,
        entry__undone_by=None,
        kind__in=[Change.Kind.CREATED, Change.Kind.SET],
        model__in=[each._meta.label_lower for each in models],
    ).exclude(entry__key__contains=f":{SCRIPTED}")


def move(member: Member) -> Iterator[Step]:
    fights = Combat.standing(member.campaign)
    begun = fights.exclude(status=Combat.Status.DRAFT).values("uid")
    done = changes_by(member, Combat).filter(row__in=begun, path__0="state").exists()
    fight = next(iter(Combat.under_way(member.campaign)), None)
    if done or fight:
        how = (
            _("In “%(fight)s”, press a name under the board to act for them.")
            if member.is_gm
            else _("Pick a move in “%(fight)s”. Each shows its chance.")
        )
        yield Step(
            _("Make a move"),
            fight.get_absolute_url() if fight else "",
            done,
            help=how % {"fight": words.name(fight.name)} if fight else "",
        )


def handout(member: Member) -> Iterator[Step]:
    handouts = Article.known_to(member).filter(kind=Article.Kind.HANDOUT).order_by("pk")
    if member.is_gm:
        label, done = _("Show a handout"), changes_by(member, Showing).exists()
        found = handouts.filter(audience=GM).first() or handouts.last()
        how = _("Open “%(handout)s” and put it on the players' screens.")
    else:
        # Reading leaves no trace, so they are asked to write.
        written = changes_by(member, Article).filter(row__in=handouts.values("uid"))
        label, done = _("Answer a handout"), written.exists()
        found = handouts.filter(open_to_edit=True).first()
        how = _("Read “%(handout)s” and add a line of your own.")
    if found:
        yield Step(label, found.get_absolute_url(), done, help=how % {"handout": found.title})


def harvest(member: Member) -> Iterator[Step]:
    if not member.campaign.has_enclave:
        return
    address = reverse("enclave", args=[member.campaign.slug])
    if member.is_gm:
        done = changes_by(member, Harvest).filter(path__0="step").exists()
        how = _("Close the window for building, and see how the enclave fares.")
        yield Step(_("Run a harvest"), address, done, help=how)
    else:
        done = changes_by(member, Harvest, WorkOrder).exists()
        how = _("Roll to build something for the enclave, or leave an order.")
        yield Step(_("Join in a harvest"), address, done, help=how)


def steps_for(member: Member) -> list[Step]:
    """One that can no longer be taken is left out."""
    return [*move(member), *handout(member), *harvest(member)]
