from django.urls import path

from enclave import views

urlpatterns = [
    path("", views.enclave_page, name="enclave"),
    path("edit/", views.override, name="edit_enclave"),
    path("schedule/", views.schedule, name="schedule"),
    path("harvest/", views.run_now, name="run_harvest"),
    path("pause/", views.pause, name="pause_harvests"),
    path("buildings/new/", views.add_building, name="add_building"),
    path("buildings/<slug:uid>/", views.change_building, name="change_building"),
    path("buildings/<slug:uid>/remove/", views.remove_building, name="remove_building"),
    path("buildings/<slug:uid>/pay/", views.pay_upkeep, name="pay_upkeep"),
]
