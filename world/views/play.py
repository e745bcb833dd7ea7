"""What is done to an entry at the table: showing, revealing, tying and ticking."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.confirming import digest
from campaigns.web.forms.base import Form
from campaigns.web.responses import dialog, done, posted
from rules.core.events import EVERYONE, GM
from world import articles, places, showing, ties
from world.forms import AudienceForm, ShowForm, TieForm
from world.models import Article, Tie


@gm_view
def show(request: MemberRequest, uid: str) -> HttpResponse:
    article = access.fetch(request, Article, uid)
    form = ShowForm(posted(request), request.member, article)
    return dialog(
        request,
        form,
        lambda: showing.show(request.write, uid, **form.cleaned_data),
        title=_("Show %(name)s") % {"name": article.title},
        lead=_("It comes up on their screens now. Anyone who is away gets a notification."),
        verb=_("Show"),
    )


@require_POST
@gm_view
def take_down(request: MemberRequest, uid: str) -> HttpResponse:
    showing.take_down(request.write, uid)
    return done(request)


@gm_view
def reveal_passage(request: MemberRequest, uid: str, words: str) -> HttpResponse:
    article = access.fetch(request, Article, uid)
    passage = next(
        (each for n, each in enumerate(article.body) if digest((n, each)) == words), None
    )
    known = passage.audience if passage and passage.audience != GM else EVERYONE
    form = AudienceForm(posted(request), request.member, known)
    return dialog(
        request,
        form,
        lambda: articles.reveal_passage(request.write, uid, words, **form.cleaned_data),
        title=_("Reveal this part"),
        lead=passage.text.strip()[:400] if passage else "",
        warning=_("They will read it once they know of the entry.") if article.audience else "",
        verb=_("Save"),
    )


@member_view
def tie(request: MemberRequest, uid: str, tie: str = "") -> HttpResponse:
    article = access.editable(request, Article, uid)
    form = TieForm(
        posted(request), request.member, ties.editable(request, Tie, tie) if tie else None
    )
    return dialog(
        request,
        form,
        lambda: ties.tie(request.write, uid, tie, **form.own_values()),
        title=article.title,
        verb=_("Save"),
        other=tie and (_("Remove"), request.address("untie", tie)),
    )


@require_POST
@member_view
def untie(request: MemberRequest, uid: str) -> HttpResponse:
    ties.untie(request.write, uid)
    return done(request)


@require_POST
@gm_view
def tick(request: MemberRequest, uid: str) -> HttpResponse:
    filled = request.http.POST.get("filled", "")
    if not (filled.isdecimal() and len(filled) < 3):
        raise Http404
    articles.tick(request.write, uid, int(filled))
    return done(request)


@require_POST
@member_view
def meet(request: MemberRequest, uid: str) -> HttpResponse:
    data = request.http.POST
    articles.meet(request.write, uid, data.get("met") or data.get("unmet", ""), "met" in data)
    return done(request)


@gm_view
def chart(request: MemberRequest, uid: str) -> HttpResponse:
    article = access.fetch(request, Article, uid)
    return dialog(
        request,
        Form(posted(request)),
        lambda: places.chart(request.write, uid),
        title=_("Put %(name)s on the star chart") % {"name": article.title},
        warning=_("Every player sees the names on the chart.") if article.audience else "",
        lead=_("Then set its distances on the Ships page."),
        verb=_("Put it on the chart"),
        then=lambda _result: request.address("fleet"),
    )
