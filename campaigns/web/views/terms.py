from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from accounts.middleware import from_script
from campaigns.access import MemberRequest, member_view
from rules import glossary
from rules.core.text import Param, _


@member_view
def terms(request: MemberRequest) -> HttpResponse:
    """One term's meanings under this campaign's rules or, with none asked for, all of them."""
    campaign = request.campaign
    names: dict[str, Param] = {each.id: each.name for each in campaign.rules}
    names |= {glossary.ENCLAVE: _("Enclave")} if campaign.has_enclave else {}
    asked, groups = request.http.GET.get("term"), []
    for key, name in names.items():
        every = glossary.glossaries().get(key, ())
        wanted = [each for each in every if not asked or asked in [term.key for term in each.terms]]
        groups += [(key, name, [(each, slugify(each.heading)) for each in wanted])] * bool(wanted)
    # In a fight, what another ruleset means by the same word would only mislead.
    groups = [each for each in groups if each[0] == request.http.GET.get("ruleset")] or groups
    frame = "bare.html" if from_script(request.http) else "campaigns/form_page.html"
    context = {"campaign": campaign, "gm": request.member.is_gm, "frame": frame, "groups": groups}
    return render(request.http, "campaigns/terms.html", context)
