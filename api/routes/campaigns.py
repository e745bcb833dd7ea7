"""Campaigns, their log and their chat."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel

from accounts.views import signed_in
from api.calls import Call, Key, Routes, filled_in, token_of
from api.errors import Failed
from api.paging import Page, Window, page_of, walked
from api.shapes import Done, LogLine, Sent, meaning, told
from campaigns import access, limits, talk, words, worlds
from campaigns.log import paging
from campaigns.models import Entry, Member
from campaigns.web.forms.talk import TalkForm
from combat.models import Combat
from rules.core.text import Refusal

routes = Routes(tags=["Campaigns"])


class Seat(BaseModel):
    id: str
    name: str
    gm: bool


class Campaign(BaseModel):
    slug: str
    name: str
    rulesets: list[str]
    credits: int
    date: str = meaning("In the game.")
    archived: bool
    you: Seat
    members: list[Seat]


class Spoken(Sent):
    visibility: Literal["public", "gm", "blind"] = "public"
    fight: str = meaning("The id of a fight whose log shows it.", default="", max_length=20)


class Saying(Spoken):
    text: str = meaning("Rolls in double brackets are rolled, as in [[2d6]].")


class Rolling(Spoken):
    dice: str = meaning("As in the dice box, such as 2d6+1 vs 8.")


def seat(member: Member) -> Seat:
    return Seat(id=member.uid, name=member.name, gm=member.is_gm)


def shown(member: Member) -> Campaign:
    campaign = member.campaign
    return Campaign(
        slug=campaign.slug,
        name=campaign.name,
        rulesets=campaign.rulesets,
        credits=campaign.credits,
        date=words.plain(worlds.calendar_of(campaign).moment(campaign.clock)),
        archived=campaign.archived,
        you=seat(member),
        members=[seat(each) for each in campaign.state.rows(Member, removed=None)],
    )


@routes.get("/campaigns", response=list[Campaign], summary="Your campaigns")
def campaigns(request: HttpRequest) -> list[Campaign]:
    seats = Member.objects.filter(user=signed_in(request), removed=None, campaign__deleted=None)
    if only := token_of(request).campaign_id:
        seats = seats.filter(campaign=only)
    return [shown(each) for each in seats.select_related("campaign").order_by("pk")]


@routes.get("/campaigns/{slug}", response=Campaign, summary="One campaign")
def campaign(request: HttpRequest, slug: str) -> Campaign:
    return shown(Call.to(request, slug).member)


@routes.get("/campaigns/{slug}/log", response=Page[LogLine], summary="The log")
def log(request: HttpRequest, slug: str, window: Query[Window], fight: str = "") -> Any:
    """With `since`, a line comes again once it is undone."""
    call = Call.to(request, slug)
    topic = fight and access.fetch(call, Combat, fight).uid
    every, viewer = Entry.of(call.campaign), call.viewer
    entries = paging.readable(paging.Strand(topic).among(every))
    if not viewer.gm:
        entries = entries.filter(reach=Entry.Reach.PLAYERS)
    if window.since:
        new = every.filter(created__gt=window.since).values("pk")
        # With "or", the database would go through the whole log.
        entries = entries.filter(
            pk__in=new.union(Entry.objects.filter(undone_by__in=new).values("pk"))
        )
    found = walked(entries, every, window)
    return page_of((told(each, viewer) for each in found), window)


def speak(call: Call, command: str, name: str, body: Spoken) -> Done:
    def act() -> None:
        topic = body.fight and access.fetch(call, Combat, body.fight).uid
        given = {"text": f"{command} {getattr(body, name)}", "visibility": body.visibility}
        limits.check_pace(call.account, "chat")
        try:
            talk.speak(call.write, **filled_in(TalkForm, given | {"topic": topic}).cleaned_data)
        except Failed as error:
            raise Failed(error.args[0], error.args[1], name) from None
        except Refusal as refusal:
            if refusal.field != "text":
                raise
            raise Failed("bad-input", words.plain(refusal.reason), name) from None

    return call.once(act)


@routes.post("/campaigns/{slug}/say", response=Done, summary="Say something")
def say(request: HttpRequest, slug: str, body: Saying, key: Key = "") -> Done:
    return speak(Call.to(request, slug, key), "/say", "text", body)


@routes.post("/campaigns/{slug}/roll", response=Done, summary="Roll dice")
def roll(request: HttpRequest, slug: str, body: Rolling, key: Key = "") -> Done:
    return speak(Call.to(request, slug, key), "/roll", "dice", body)
