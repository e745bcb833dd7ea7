from collections.abc import Iterable
from typing import Any

from campaigns.live.screens import Panel, PanelContext
from campaigns.models import Campaign, Character, Member
from chronicle.models import Part, Post
from chronicle.shown import Shown
from rules.core.text import Text, _

OUTLINES, SCENE = "chronicle/outline.html", "chronicle/scene.html"
PAGE = 40
# Heavy posts come fewer to a page.
PAGE_WEIGHT = 20_000


def all_parts(campaign: Campaign) -> list[Part]:
    return list(Part.standing(campaign))


def outline(panel: PanelContext[Campaign]) -> dict[str, Any]:
    """The latest arc comes first. Within one, the story runs forwards."""
    children: dict[int | None, list[Part]] = {}
    for part in panel.once(all_parts):
        if part.visible_to(panel.member):
            children.setdefault(part.parent_id, []).append(part)

    def below(part: Part, depth: int) -> list[tuple[Part, int]]:
        inner = [pair for each in children.get(part.pk, ()) for pair in below(each, depth + 1)]
        return [(part, depth), *inner]

    return {"parts": [pair for top in reversed(children.get(None, [])) for pair in below(top, 0)]}


def open_scenes(panel: PanelContext[Campaign]) -> dict[str, Any]:
    scenes = reversed(Part.all_in(panel.campaign, kind=Part.Kind.SCENE, closed=False))
    return {"scenes": [each for each in scenes if each.visible_to(panel.member)][:5]}


def current_chapter(panel: PanelContext[Campaign]) -> Text | None:
    for each in Part.all_in(panel.campaign, kind=Part.Kind.CHAPTER, closed=False)[-1:]:
        titled = _("{label}: {value}", label=each.counted, value=each.title)
        return titled if each.title else each.counted
    return None


def heard(scene: Part, member: Member, until: int | None) -> tuple[list[Post], bool]:
    """The latest page, and whether there is more. Its length never hints at a whisper."""
    posts = Post.objects.filter(scene=scene, archived=False).select_related(
        "member", "character", "person"
    )
    posts = posts.defer("person__body")
    found, weight = list[Post](), 0
    for post in (
        (posts.filter(pk__lte=until) if until else posts).order_by("-pk").iterator(PAGE + 5)
    ):
        if post.heard_by(member):
            found.append(post)
            weight += post.weight
            if len(found) > PAGE or (len(found) > 1 and weight > PAGE_WEIGHT):
                return found[::-1], True
    return found[::-1], False


def is_recent(post: Post, member: Member) -> bool:
    posts, more = heard(post.scene, member, None)
    return post in posts[more:]


def thread_of(panel: PanelContext[Part], until: int | None) -> dict[str, Any]:
    scene = panel.subject
    above, (posts, more) = scene.parent, heard(scene, panel.member, until)
    cast = Character.standing(panel.campaign).filter(uid__in=scene.cast)
    return {
        "scene": scene,
        "within": [each for each in (above and above.parent, above) if each],
        "cast": [each for each in cast if panel.viewer.sees(each.uid)],
        "earlier": posts[0].uid if more else "",
        "posts": [Shown(each, panel.viewer) for each in posts[more:]],
        "names": dict(Member.of(panel.campaign).values_list("uid", "name")),
        "me": panel.member,
    }


def mentioning(member: Member, sources: list[str]) -> Iterable[tuple[str, str]]:
    """The latest post in each scene whose posts link to something."""
    posts = Post.standing(member.campaign).filter(uid__in=sources).defer("text", "folded", "rolls")
    found: dict[int, tuple[str, str]] = {}
    for post in posts.select_related("scene").order_by("-pk").iterator(100):
        post.scene.campaign = member.campaign
        if post.scene_id not in found and post.visible_to(member):
            found[post.scene_id] = post.scene.name, post.get_absolute_url()
        if len(found) == PAGE:
            break
    return found.values()


OUTLINE, OPEN_SCENES = Panel(OUTLINES, outline), Panel(OUTLINES, open_scenes)
