from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import conditions
from campaigns.access import MemberRequest, member_view
from campaigns.web.responses import done


@require_POST
@member_view
def add_edge(request: MemberRequest, uid: str) -> HttpResponse:
    conditions.add_edge(request.write, uid, request.http.POST.get("edge", ""))
    return done(request)


@require_POST
@member_view
def lift(request: MemberRequest, uid: str) -> HttpResponse:
    conditions.lift(request.write, uid, request.http.POST.get("condition", ""))
    return done(request)
