from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import from_script
from accounts.views import signed_in
from campaigns import access, charts, limits, talk
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.models import Character, CheckRequest
from campaigns.panels import odds_of
from campaigns.web.forms.talk import AskForm, FacesForm, SheetRollForm, TalkForm
from campaigns.web.rationing import rationed
from campaigns.web.responses import attempt, dialog, done, posted
from rules.core.text import Refusal
from rules.dice.distribution import distribution


@require_POST
@member_view
def speak(request: MemberRequest) -> HttpResponse:
    form = TalkForm(request.http.POST)

    def say() -> str:
        limits.check_pace(signed_in(request.http).pk, "chat")
        return talk.speak(request.write, **form.cleaned_data)

    if not from_script(request.http):
        return dialog(request, form, say, title=_("Log"), verb=_("Send"))
    if attempt(form, say)[0]:
        return done(request)
    return render(request.http, "campaigns/panels.html#inline_errors", {"form": form}, status=422)


@rationed
@gm_view
def ask(request: MemberRequest) -> HttpResponse:
    form = AskForm(
        request.campaign, posted(request), initial={"topic": request.http.GET.get("topic")}
    )

    def send() -> str:
        asked = form.ask()
        if asked.expression:
            # Remembered now, at the asker's cost, and not by whoever next draws a page.
            odds_of(asked.expression)
        return talk.ask(request.write, form.cleaned_data["whom"], asked)

    return dialog(request, form, send, title=_("Ask for a check"), verb=_("Ask"))


@require_POST
@member_view
def answer(request: MemberRequest, uid: str) -> HttpResponse:
    talk.answer(request.write, uid)
    return done(request)


@member_view
def answer_with_faces(request: MemberRequest, uid: str) -> HttpResponse:
    form = FacesForm(posted(request))
    if not form.is_bound:
        access.editable(request, CheckRequest, uid)
    asked = CheckRequest.of(request.campaign).filter(uid=uid).first()
    return dialog(
        request,
        form,
        lambda: talk.answer(request.write, uid, **form.cleaned_data),
        title=_("Roll your own dice"),
        lead=asked.expression if asked and asked.visible_to(request.member) else "",
        verb=_("Send"),
    )


@member_view
def roll_with_faces(request: MemberRequest, uid: str) -> HttpResponse:
    form = SheetRollForm(posted(request), access.editable(request, Character, uid))
    form.initial["check"] = request.http.GET.get("check")

    def roll() -> str:
        return talk.roll_from_sheet(
            request.write, uid, form.cleaned_data["check"], form.cleaned_data["faces"]
        )

    return dialog(request, form, roll, title=_("Roll your own dice"), verb=_("Send"))


@require_POST
@gm_view
def withdraw(request: MemberRequest, uid: str) -> HttpResponse:
    talk.withdraw(request.write, uid)
    return done(request)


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
