from django.urls import path

from forecasts import views

urlpatterns = [
    path("combat/<slug:uid>/forecast/", views.of_fight, name="forecast_fight"),
    path("combat/<slug:uid>/glance/", views.glance, name="glance_at_fight"),
    path("combat/<slug:uid>/balance/", views.balance, name="balance_fight"),
    path("enclave/forecast/", views.of_enclave, name="forecast_enclave"),
    path("enclave/forecast/withdraw/", views.withdraw, name="withdraw_forecast"),
    path("forecasts/<slug:uid>/", views.page, name="forecast"),
    path("forecasts/<slug:uid>/add/", views.add_them, name="add_balanced"),
    path("forecasts/<slug:uid>/share/", views.share, name="share_forecast"),
]
