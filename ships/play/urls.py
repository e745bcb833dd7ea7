from django.urls import path

from ships.play import views

urlpatterns = [
    path("do/<slug:ruleset>/<slug:subject>/<slug:key>/", views.action, name="action"),
    path("library/", views.library, name="library"),
    path("clock/", views.pass_time, name="pass_time"),
    path("clock/set/", views.set_clock, name="set_clock"),
    path("crew/<slug:uid>/hand-on/", views.hand_on, name="hand_on"),
]
