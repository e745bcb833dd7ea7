from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from accounts.middleware import from_script
from campaigns.access import Visit, member_view
from guide import manual
from rules import glossary
from rules.core.text import Param, _
from rules.registry import RULESETS


@login_not_required
def manual_page(request: HttpRequest, name: str = "playing") -> HttpResponse:
    if name not in manual.pages():
        raise Http404
    context = {"pages": manual.pages().items(), "title": manual.pages()[name]}
    return render(request, "guide/manual.html", context | {"html": manual.html(name)})


@member_view
def terms(visit: Visit) -> HttpResponse:
    """One term's meanings under this campaign's rules or, with none asked for, all of them."""
    request, campaign = visit.request, visit.campaign
    names: dict[str, Param] = {key: RULESETS[key].name for key in campaign.rulesets}
    names |= {glossary.ENCLAVE: _("Enclave")} if campaign.has_enclave else {}
    asked, groups = request.GET.get("term"), []
    for key, name in names.items():
        every = glossary.glossaries().get(key, ())
        wanted = [each for each in every if not asked or asked in [term.key for term in each.terms]]
        groups += [(key, name, [(each, slugify(each.heading)) for each in wanted])] * bool(wanted)
    # In a fight, what another ruleset means by the same word would only mislead.
    groups = [each for each in groups if each[0] == request.GET.get("ruleset")] or groups
    frame = "bare.html" if from_script(request) else "campaigns/form_page.html"
    context = {"campaign": campaign, "gm": visit.member.is_gm, "frame": frame, "groups": groups}
    return render(request, "guide/terms.html", context)
