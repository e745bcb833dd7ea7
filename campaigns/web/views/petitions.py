from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import petitions
from campaigns.access import MemberRequest, gm_view, member_view
from campaigns.web.responses import done


@require_POST
@gm_view
def grant(request: MemberRequest, uid: str) -> HttpResponse:
    petitions.grant(request.write, uid)
    return done(request)


@require_POST
@member_view
def drop(request: MemberRequest, uid: str) -> HttpResponse:
    petitions.drop(request.write, uid)
    return done(request)
