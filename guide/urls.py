from django.urls import path

from guide import views

urlpatterns = [
    path("manual/playing/", views.manual_page, name="manual"),
    path("manual/<slug:name>/", views.manual_page, name="manual_page"),
    path("c/<slug:slug>/terms/", views.terms, name="terms"),
]
