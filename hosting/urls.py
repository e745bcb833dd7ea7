from django.urls import path

from hosting import views

urlpatterns = [
    path("", views.status, name="status"),
    path("campaigns/<slug:slug>/transfer/", views.transfer, name="transfer_campaign"),
    path("campaigns/<slug:slug>/archive/", views.archive, name="shelve_campaign"),
]
