from django.urls import path

from hosting import offline, views

urlpatterns = [
    path("status/", views.status, name="status"),
    path("status/mail/", views.test_mail, name="test_mail"),
    path("status/campaigns/<slug:slug>/transfer/", views.transfer, name="transfer_campaign"),
    path("status/campaigns/<slug:slug>/archive/", views.archive, name="shelve_campaign"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.copies, name="offline"),
    path("manual/playing/", views.manual_page, name="manual"),
    path("manual/<slug:name>/", views.manual_page, name="manual_page"),
]
