import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.web.forms.base import Form, Line
from notices import discord
from notices.models import Copy, Notice, Webhook

# The thread's number, or a link to the thread or to a message in it.
THREAD_LINK = re.compile(
    r"(https://[\w.]+/channels/[0-9]+/([0-9]+/threads/)?)?(?P<thread>[0-9]+)(/[0-9]*)?"
)


class PreferencesForm(Form):
    wanted = forms.MultipleChoiceField(
        label=_("Tell me by push and mail when"),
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
    thread = Line(
        label=_("Link to a thread"),
        help_text=_(
            "To send into a thread of that channel, paste its link. In a forum channel with none, "
            "a thread is opened for the campaign."
        ),
        required=False,
        max_length=300,
    )
    language = forms.ChoiceField(label=_("Language"), choices=lambda: settings.LANGUAGES)
    send_waiting = forms.BooleanField(label=_("Send what has been waiting"), required=False)

    def __init__(self, data: Any, webhook: Webhook | None) -> None:
        initial = {"language": get_language(), "send_waiting": True}
        if webhook:
            initial |= {"address": webhook.address, "language": webhook.language}
        super().__init__(data, initial=initial)
        if not (webhook and webhook.fault and Copy.unsent(webhook).exists()):
            del self.fields["send_waiting"]

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and not discord.allowed(address):
            raise forms.ValidationError(
                _("That is not a Discord webhook. Other hosts need the admin's permission.")
            )
        if not re.fullmatch(r"[0-9]*", discord.thread_of(address)):
            raise forms.ValidationError(_("In the address, thread_id must be a number."))
        return address

    def clean_thread(self) -> str:
        if not (link := self.cleaned_data["thread"]):
            return ""
        if not (found := THREAD_LINK.fullmatch(link)):
            raise forms.ValidationError(
                _("That is not a thread's link. Use Copy Link in its menu.")
            )
        return found["thread"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if (thread := values.pop("thread", "")) and values.get("address"):
            values["address"] = discord.in_thread(values["address"], thread)
        return values
