"""The world's front page, its tree, an entry, and its pictures."""

import threading
from typing import Any

from cachetools import LRUCache, cached
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns import access, pictures
from campaigns.access import MemberRequest, member_view
from campaigns.live.pages import live_page
from campaigns.models import Change, Member, Picture
from campaigns.web.fragments import fragment
from campaigns.web.responses import page_number
from world import finding, index, panels, showing, tree
from world.models import Article, Showing

TREE = "world/tree.html"


def reading(member: Member) -> tuple[object, ...]:
    return member.campaign.state.version.stamp, member.pk, member.role


@cached(LRUCache(100), reading, threading.Lock())
def trunks(member: Member) -> list[tuple[str, int, tree.Branch]]:
    counts = tree.counts(member)
    kinds = (each for each in Article.Kind.values if each in counts)
    return [(kind, counts[kind], tree.roots(member, kind)) for kind in kinds]


def side(request: MemberRequest, article: Article | None = None) -> dict[str, Any]:
    """The tree is drawn once with the page. Its script opens the way to the entry."""
    groups = trunks(request.member)
    drawn = fragment(f"{TREE}#trunks", campaign_slug=request.campaign.slug, groups=groups)
    path = [*tree.ancestors(article, request.member), article] if article else []
    return {"trunks": drawn, "path": " ".join(each.uid for each in path)}


@member_view
def front(request: MemberRequest) -> HttpResponse:
    return live_page(request, panels.WORLD, [panels.QUESTS, panels.TILES], **side(request))


@member_view
def branch(request: MemberRequest) -> HttpResponse:
    """More of the tree: one kind's top, what lies in an entry, or what a filter finds."""
    asked, member = request.http.GET, request.member
    start = (page_number(request) - 1) * tree.PAGE
    if "q" in asked and not asked["q"].strip():
        return HttpResponse(side(request)["trunks"])
    if "q" in asked:
        found = tree.page(member, index.matching(member, asked["q"][:100], "names"), start)
    elif parent := asked.get("in") or asked.get("all"):
        inside = access.fetch(request, Article, parent)
        found = tree.children(member, inside, start, any_kind="all" in asked)
    else:
        found = tree.roots(
            member, kind if (kind := asked.get("kind")) in Article.Kind.values else "", start
        )
    query = asked.copy()
    query["page"] = str(page_number(request) + 1)
    context = {"campaign": request.campaign, "branch": found, "onward": query.urlencode()}
    whole = "q" in asked and not start
    return render(request.http, f"{TREE}#{'found' if whole else 'nodes'}", context)


@member_view
def article(request: MemberRequest, uid: str) -> HttpResponse:
    shown = access.fetch(request, Article, uid)
    context: dict[str, Any] = {"title": shown.title, "aside": [each.name for each in panels.ASIDE]}
    context |= {} if "live" in request.http.GET else side(request, shown)
    return live_page(request, panels.ARTICLE, [*panels.PAGE, *panels.ASIDE], shown, **context)


def may_see(request: MemberRequest, holder: str, uid: str) -> bool:
    member = request.member
    if member.is_gm:
        return True
    if shown := Showing.find(request.campaign, holder):
        return shown.visible_to(member) and shown.picture == uid
    article = Article.find(request.campaign, holder)
    if article and article.visible_to(member) and uid in showing.pictures_of(article, member):
        return True
    # They have just pasted it.
    return Change.objects.filter(row=uid, kind=Change.Kind.CREATED, entry__member=member).exists()


@member_view
def picture(request: MemberRequest, holder: str, uid: str) -> HttpResponse:
    if not may_see(request, holder, uid):
        raise Http404
    return pictures.served(get_object_or_404(Picture.standing(request.campaign), uid=uid).data)


@member_view
def options(request: MemberRequest) -> HttpResponse:
    """For a field in which something is picked by its name."""
    asked = request.http.GET
    typed = asked.get(asked.get("field", ""), "")[:100]
    found = finding.suggestions(request.member, typed, entries_only="entries" in asked)
    names = [(each.link.partition("|")[0], each.kind) for each in found]
    return render(request.http, f"{TREE}#options", {"names": names})
