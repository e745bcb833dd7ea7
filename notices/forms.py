from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.web.forms.base import Form, Line
from notices import discord
from notices.models import Notice


class MailForm(Form):
    wanted = forms.MultipleChoiceField(
        label=_("Send me mail when"),
        choices=Notice.Kind.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: Any, user: User) -> None:
        wanted = [each for each in Notice.Kind.values if each not in user.muted]
        super().__init__(data, initial={"wanted": wanted})


class WebhookForm(Form):
    address = Line(
        label=_("Webhook address"),
        help_text=_("From the channel's settings, under Integrations. Leave it empty for none."),
        required=False,
        max_length=300,
    )
    language = forms.ChoiceField(label=_("Language"), choices=lambda: settings.LANGUAGES)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and not discord.allowed(address):
            raise forms.ValidationError(
                _("That is not a Discord webhook. Other hosts need the admin's permission.")
            )
        return address
