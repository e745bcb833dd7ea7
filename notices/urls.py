from django.urls import path

from notices import devices, views

urlpatterns = [
    path("", views.home, name="home"),
    path("notices/", views.inbox, name="notices"),
    path("notices/devices/", devices.add, name="add_device"),
    path("notices/devices/<int:number>/remove/", devices.remove, name="remove_device"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("calendar/<slug:token>.ics", views.feed, name="calendar"),
    path("c/<slug:slug>/sessions/<slug:uid>/event.ics", views.session_event, name="session_event"),
    path("c/<slug:slug>/settings/discord/", views.webhook, name="webhook"),
]
