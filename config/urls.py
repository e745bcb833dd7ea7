from django.urls import include, path
from django.views.generic import RedirectView

from config import admin, views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("credits/", views.credits_page, name="credits"),
    path("demo/<str:token>/", views.enter_demo, name="enter_demo"),
    path("", include("accounts.urls")),
    path("", include("campaigns.web.urls")),
    path("", include("ships.urls")),
    path("", include("transfer.urls")),
    path("", include("own_games.urls")),
    path("", include("notices.urls")),
    path("", include("api.urls")),
    path("", include("hosting.urls")),
    path("c/<slug:slug>/", include("forecasts.urls")),
    path("c/<slug:slug>/chronicle/", include("chronicle.urls")),
    path("c/<slug:slug>/sessions/", include("game_sessions.urls")),
    path("c/<slug:slug>/world/", include("world.urls")),
    path("admin/login/", RedirectView.as_view(pattern_name="home"), name="admin_refused"),
    path("admin/", admin.site.urls),
    path("c/<slug:slug>/", include("ships.play.urls")),
    path("c/<slug:slug>/enclave/", include("enclave.urls")),
    path("c/<slug:slug>/combat/", include("combat.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
