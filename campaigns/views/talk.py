from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from accounts.views import signed_in
from campaigns import access, charts, limits, talk
from campaigns.access import Visit, gm_view, member_view
from campaigns.forms.talk import AskForm, FacesForm, SheetRollForm, TalkForm
from campaigns.models import Character, CheckRequest
from campaigns.panels import odds_of
from campaigns.rationing import rationed
from campaigns.responses import attempt, dialog, done, posted
from rules.core.text import Refusal
from rules.dice.distribution import distribution


@require_POST
@member_view
def speak(visit: Visit) -> HttpResponse:
    form = TalkForm(visit.request.POST)

    def say() -> str:
        limits.check_pace(signed_in(visit.request).pk, "chat")
        return talk.speak(visit.ticket, **form.cleaned_data)

    if not from_script(visit.request):
        return dialog(visit, form, say, title=_("Log"), verb=_("Send"))
    if attempt(form, say)[0]:
        return done(visit)
    return render(visit.request, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@rationed
@gm_view
def ask(visit: Visit) -> HttpResponse:
    form = AskForm(visit.campaign, posted(visit), initial={"topic": visit.request.GET.get("topic")})

    def send() -> str:
        asked = form.ask()
        if asked.expression:
            # Remembered now, at the asker's cost, and not by whoever next draws a page.
            odds_of(asked.expression)
        return talk.ask(visit.ticket, form.cleaned_data["whom"], asked)

    return dialog(visit, form, send, title=_("Ask for a check"), verb=_("Ask"))


@require_POST
@member_view
def answer(visit: Visit, uid: str) -> HttpResponse:
    talk.answer(visit.ticket, uid)
    return done(visit)


@member_view
def answer_with_faces(visit: Visit, uid: str) -> HttpResponse:
    form = FacesForm(posted(visit))
    if not form.is_bound:
        access.editable(visit, CheckRequest, uid)
    asked = CheckRequest.of(visit.campaign).filter(uid=uid).first()
    return dialog(
        visit,
        form,
        lambda: talk.answer(visit.ticket, uid, **form.cleaned_data),
        title=_("Roll your own dice"),
        lead=asked.expression if asked and asked.visible_to(visit.member) else "",
        verb=_("Send"),
    )


@member_view
def roll_with_faces(visit: Visit, uid: str) -> HttpResponse:
    form = SheetRollForm(posted(visit), access.editable(visit, Character, uid))
    form.initial["check"] = visit.request.GET.get("check")

    def roll() -> str:
        return talk.roll_from_sheet(
            visit.ticket, uid, form.cleaned_data["check"], form.cleaned_data["faces"]
        )

    return dialog(visit, form, roll, title=_("Roll your own dice"), verb=_("Send"))


@require_POST
@gm_view
def withdraw(visit: Visit, uid: str) -> HttpResponse:
    talk.withdraw(visit.ticket, uid)
    return done(visit)


@rationed
def dice_odds(request: HttpRequest) -> HttpResponse:
    """Nothing, while what has been typed is not a whole roll."""
    try:
        meant = talk.read(request.GET.get("text", "")[:2000].strip())
    except Refusal:
        meant = ""
    if isinstance(meant, str):
        return HttpResponse()
    found, odds = distribution(meant.check), odds_of(meant.source)
    context = {
        "bars": charts.histogram(found.without_tails()),
        "mean": round(found.mean, 1),
        "odds": odds,
    }
    estimate = found.estimate or bool(odds and odds.estimate)
    return render(request, "campaigns/charts.html#odds", context | {"estimate": estimate})
