"""Rolling on a random table, and importing one."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views import signed_in
from campaigns import access, limits
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.log import lines, paging
from campaigns.models import Entry
from campaigns.secrecy import secrets_of
from campaigns.web.rationing import rationed
from campaigns.web.responses import dialog, done, posted
from world import articles
from world.models import Article
from world.tables import rolling
from world.tables.forms import ImportForm, RollForm


@require_POST
@member_view
def roll(request: MemberRequest, uid: str) -> HttpResponse:
    """A button that aims at the dialog gets the result there, for a page that has no log."""
    article, form = access.fetch(request, Article, uid), RollForm(request.http.POST)
    if not form.is_valid():
        raise Http404
    limits.check_pace(signed_in(request.http).pk, "chat")
    logged = rolling.roll(request.write, uid, **form.cleaned_data)
    if request.http.headers.get("HX-Target") != "dialog-body":
        return done(request)
    entry = paging.readable(Entry.of(request.campaign)).get(uid=logged)
    line = lines.line(entry, secrets_of(request.campaign).viewer(request.member))
    context = {"campaign": request.campaign, "article": article, "line": line, "form": form}
    return render(request.http, "world/tables.html#rolled", context)


@rationed
@gm_view
def bring_in(request: MemberRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.http.FILES or None)

    def write() -> str:
        values = {name: form.cleaned_data[name] for name in ("title", "text")}
        return articles.write(request.write, "", kind=Article.Kind.TABLE.value, **values)

    return dialog(
        request,
        form,
        write,
        title=_("Import a random table"),
        lead=_(
            "One result to a line, with or without numbers such as 1-3 before it. It takes up to"
            " 1,000 rows and 1 MB, and stays secret until you show it."
        ),
        verb=_("Import"),
        then=lambda uid: request.address("article", uid),
    )
