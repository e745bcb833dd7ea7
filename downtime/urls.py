from django.urls import path

from downtime import views

urlpatterns = [
    path("do/<slug:ruleset>/<slug:subject>/<slug:key>/", views.deed, name="deed"),
    path("library/", views.library, name="library"),
    path("clock/", views.pass_time, name="pass_time"),
    path("crew/<slug:uid>/hand-on/", views.hand_on, name="hand_on"),
]
