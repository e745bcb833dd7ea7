from django.urls import include, path

from config import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("credits/", views.credits_page, name="credits"),
    path("demo/<str:token>/", views.enter_demo, name="enter_demo"),
    path("", include("accounts.urls")),
    path("", include("campaigns.urls")),
    path("", include("ships.urls")),
    path("c/<slug:slug>/", include("downtime.urls")),
    path("c/<slug:slug>/enclave/", include("enclave.urls")),
    path("c/<slug:slug>/combat/", include("combat.urls")),
]

handler403 = views.forbidden
handler404 = views.not_found
