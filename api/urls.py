from django.urls import path

from api import door, tokens

urlpatterns = [
    path("tokens/", tokens.page, name="tokens"),
    path("tokens/<int:number>/revoke/", tokens.revoke, name="revoke_token"),
    path("api/v1/", door.reference, name="api_reference"),
    path("api/v1/openapi.json", door.description, name="api_description"),
    path("api/v1/<path:route>", door.enter, name="api"),
]
