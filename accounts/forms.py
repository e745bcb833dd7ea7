from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import SignupForm
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.zones import zone_choices

AS_BROWSER = ("", _("As in my browser"))


class FirstAdminForm(SignupForm):
    def custom_signup(self, request: Any, user: User) -> None:
        user.is_staff = user.is_superuser = True
        user.save()


class ProfileForm(forms.ModelForm[User]):
    email = forms.EmailField(
        label=_("E-mail address"),
        required=False,
        help_text=_("For notifications, and for resetting your password."),
    )
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=lambda: [AS_BROWSER, *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), required=False, choices=lambda: [AS_BROWSER, *zone_choices()]
    )

    class Meta:
        model = User
        fields = ["email", "language", "time_zone"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email=email).exclude(pk=self.instance.pk).exists():
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, commit: bool = True) -> User:
        user = super().save(commit=False)
        user.save(update_fields=self.changed_data)
        # allauth's copy of the old address would still receive reset links.
        EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
        return user
