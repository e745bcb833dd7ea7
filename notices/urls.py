from django.urls import path

from notices import views

urlpatterns = [
    path("", views.home, name="home"),
    path("notices/", views.inbox, name="notices"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("calendar/<slug:token>.ics", views.feed, name="calendar"),
    path("c/<slug:slug>/sessions/<slug:uid>/event.ics", views.session_event, name="session_event"),
    path("c/<slug:slug>/settings/discord/", views.webhook, name="webhook"),
]
