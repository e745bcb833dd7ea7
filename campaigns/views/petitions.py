from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaigns import petitions
from campaigns.access import Visit, gm_view, member_view
from campaigns.responses import done


@require_POST
@gm_view
def grant(visit: Visit, uid: str) -> HttpResponse:
    petitions.grant(visit.ticket, uid)
    return done(visit)


@require_POST
@member_view
def drop(visit: Visit, uid: str) -> HttpResponse:
    petitions.drop(visit.ticket, uid)
    return done(visit)
