from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import views

# Only the allauth pages that Starhold uses, so that no unstyled one can be reached.
urlpatterns = [
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", views.Signup.as_view(), name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/reset/", views.password_reset, name="account_reset_password"),
    path(
        "accounts/password/reset/done/",
        allauth.password_reset_done,
        name="account_reset_password_done",
    ),
    path(
        "accounts/password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/address/", views.ask_again, name="ask_again"),
    path("accounts/address/<str:token>/", views.confirm_address, name="confirm_address"),
    path("setup/<str:token>/", views.first_admin, name="first_admin"),
    path("people/", views.people, name="people"),
    path("people/<int:pk>/reset-link/", views.reset_link, name="reset_link"),
    path("people/<int:pk>/role/", views.toggle_role, name="toggle_role"),
    path("people/invite/", views.invite_gm, name="invite_gm"),
    path("welcome/<str:token>/", views.become_gm, name="become_gm"),
]
