"""The page on which one part of a game is changed, beside what it comes to."""

import secrets
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.access import MemberRequest, gm_view
from campaigns.web import confirming
from campaigns.web.forms.base import Form
from campaigns.web.rationing import rationed
from campaigns.web.responses import attempt, dialog, done, posted
from own_games import changes, previews, wording
from own_games.forms import Editor
from rules.core.text import Refusal, Term
from rules.defined import definition as d
from rules.defined import editing
from rules.defined.ruleset import Defined

TEMPLATE = "own_games/editor.html"


def back_to(request: MemberRequest, id: str, part: str) -> str:
    return f"{request.address('own_game', id)}#part-{part}"


def outcome(request: MemberRequest, rules: Defined, editor: Editor) -> dict[str, Any]:
    """Marks the form's mistakes. The preview shows as much as can be worked out."""
    before, part, bound = rules.definition, editor.part, editor.form.is_bound
    piece = editing.keyed(before, part, editor.piece(before))
    after = editor.applied(before) if bound or not (editor.key or part in d.SINGLES) else before
    try:
        if bound:
            editor.is_valid()
            editor.mark(editing.new_mistakes(before, after), getattr(piece, "key", ""))
    except Refusal as refusal:
        editor.form.add_error(None, words.plain(refusal.reason))
        return {}
    # A draft is not worth a place among the games that are being played.
    draft, sample = Defined(after), request.http.POST.get("preview-of", "")
    samples = previews.samples(request.campaign, draft)
    impact = previews.impact(request.campaign, rules, draft) if bound and editor.is_valid() else []
    hollow = editing.is_hollow(piece) and not editing.is_hollow(editor.form.piece)
    return {
        "warning": editing.HOLLOW if hollow else None,
        "samples": [(key, name) for key, (name, _sheet) in samples.items()],
        "sample": sample,
        "impact": impact,
        "digest": confirming.digest([impact, hollow]),
        **previews.preview(draft, samples.get(sample, samples[""])[1], part, piece),
    }


def overtaken(rules: Defined, editor: Editor) -> str:
    game, piece = rules.game, editor.form.piece
    if not editor.key and editor.part in d.LISTS:
        return _("Someone has removed this since you opened it. Save again to add it back.")
    now = wording.described(game, wording.Spelling(game), editor.part, piece)
    now = [Term(piece.name), *now] if hasattr(piece, "name") else now
    return _(
        "Someone has changed this since you opened it. Save again to put yours in place of: %(now)s"
    ) % {"now": " · ".join(words.plain(each) for each in now) or "—"}


@rationed
@gm_view
def edit(request: MemberRequest, id: str, part: str, key: str = "") -> HttpResponse:
    if part not in (d.LISTS if key else d.LISTS | d.SINGLES):
        raise Http404
    sent = request.http.POST
    then = request.address("edit_part", id, part) if "add-another" in sent else ""
    if then and sent.get("on") in d.SHEETS and part == "fields":
        then += f"?on={sent['on']}"
    if request.repeated:
        return done(request, then or back_to(request, id, part))
    rules = changes.game_of(request.campaign, id)
    # What was typed for a piece that has since been removed can be saved as a new one.
    if sent and key and key not in {each.key for each in getattr(rules.definition, part)}:
        key = ""
    editor = Editor(posted(request), rules.game, part, key)
    if part == "fields" and not key and (on := request.http.GET.get("on")) in d.SHEETS:
        editor.form.initial = {**editor.form.initial, "on": on}
    context = outcome(request, rules, editor) | {"editor": editor, "campaign": request.campaign}
    if "preview" in request.http.GET:
        editor.ready()
        return render(request.http, f"{TEMPLATE}#redrawn", context)

    def save() -> str:
        if (context["impact"] or context["warning"]) and sent.get("shown") != context["digest"]:
            raise Refusal(editing.LOOK_FIRST)
        return changes.change(request.write, id, part, key, editor.applied)

    if sent.get("as-opened", editor.opened) != editor.opened:
        editor.form.add_error(None, overtaken(rules, editor))
    if editor.is_valid() and attempt(editor.form, save)[0]:
        if then:
            messages.success(request.http, _("%(name)s is saved.") % {"name": sent["name"]})
        return done(request, then or back_to(request, id, part))
    editor.ready()
    title = d.SINGLES.get(part) or (Term(editor.form.piece.name) if key else d.LISTS[part].one)
    context |= {
        "gm": True,
        "rules": rules,
        "title": title,
        "back": back_to(request, id, part),
        "listed": part in d.LISTS,
        "key": secrets.token_hex(16),
        "names": [
            (title, stats)
            for sheet, title in editing.NAMED.items()
            if (stats := [e for e in rules.definition.fields if e.sheet == sheet])
        ],
    }
    return render(request.http, TEMPLATE, context, status=422 if editor.form.is_bound else 200)


@rationed
@gm_view
def remove(request: MemberRequest, id: str, part: str, key: str) -> HttpResponse:
    if part not in d.LISTS:
        raise Http404
    if request.repeated:
        return done(request, back_to(request, id, part))
    rules = changes.game_of(request.campaign, id)
    before = rules.definition
    after = editing.without(before, part, key)
    needed = [each.placed for each in editing.new_mistakes(before, after)]
    impact = [] if needed else previews.impact(request.campaign, rules, Defined(after))
    return dialog(
        request,
        Form(posted(request)),
        lambda: changes.change(
            request.write, id, part, key, lambda e: editing.without(e, part, key)
        ),
        title=_("Remove %(name)s?")
        % {"name": words.plain(Term(editing.find(before, part, key).name))},
        verb=_("Remove"),
        figures=impact,
        then=lambda _result: back_to(request, id, part),
        template="own_games/removal.html",
        needed=needed,
        impact=impact,
    )
