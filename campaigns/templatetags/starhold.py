from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.forms import BoundField
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns import words
from campaigns.prose import document, page
from campaigns.web import confirming
from campaigns.web.fragments import Slot, current_locale, fragment, kept
from rules.core.display import Card
from rules.core.text import Term, signed
from rules.dice import Odds
from rules.dice.graded import BANDS, PARTIAL
from rules.engine.actions import Choice, Offer

register = template.Library()
register.filter("words", words.plain)
register.filter("prose", lambda text, source="": page.html(text, source=source))
register.filter("gist", lambda text: document.plain(document.read(text)))
register.filter("linked", words.html)
register.filter("term", lambda name: words.plain(Term(name)))
register.filter("named", words.name)
register.filter("digest", confirming.digest)
register.filter("explained", words.explained)
register.filter("when", words.when)
register.filter("day", words.day)
register.filter("with_zone", words.with_zone)
register.filter("number", words.number)
register.filter("slot", lambda value: Slot(value))
register.filter("signed", signed)
register.filter("as_query", urlencode)
register.filter("at_key", lambda mapping, key: mapping[key])


@register.simple_tag
@cache
def asset(path: str) -> str:
    return static(path)


@lru_cache(maxsize=8192)
def address_of(name: str, *args: str) -> str:
    return reverse(name, args=args)


def slug_of(context: template.Context) -> str:
    """A fragment has the slug alone."""
    return str(context["campaign"].slug if "campaign" in context else context["campaign_slug"])


@register.simple_tag(takes_context=True)
def at(context: template.Context, name: str, *args: str) -> str:
    """An address inside the current campaign."""
    return address_of(name, slug_of(context), *args)


@register.simple_tag(takes_context=True)
def opens(context: template.Context, name: str, *args: str, query: str = "") -> SafeString:
    """A link's attributes, to open a form in the dialog or else on its own page."""
    address = at(context, name, *args) + (f"?{query}" if query else "")
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog-body"', address)


@register.simple_tag(takes_context=True)
def panel(context: template.Context, name: str, classes: str = "") -> SafeString:
    live: Mapping[str, Any] = context["live"]
    return format_html('<div id="live-{}" class="{}">{}</div>', name, classes, live[name])


@register.simple_tag(takes_context=True)
def remembered(context: template.Context, partial: str, **values: Any) -> SafeString:
    """Like `include … only`, inside the current campaign."""
    return fragment(partial, campaign_slug=Slot(slug_of(context)), **values)


register.simple_tag(fragment)


@register.filter
def widget(field: BoundField) -> SafeString:
    """As `{{ field }}`, whose template is slow to draw. The form must not vary its attributes."""
    choices = [(value, str(label)) for value, label in getattr(field.field, "choices", ())]
    key = type(field.form), field.auto_id, field.value(), bool(field.errors), *choices
    return SafeString(kept((*key, current_locale()), field.as_widget))


@register.filter
def drawn(card: Card) -> SafeString:
    return fragment("ships/cards.html#card", card=card)


@register.filter
def major(offers: tuple[Offer, ...]) -> list[Offer]:
    return [each for each in offers if not each.minor]


@register.filter
def minor(offers: tuple[Offer, ...]) -> list[Offer]:
    """One that is barred as well is never drawn."""
    return [each for each in offers if each.minor and not each.barred]


@register.filter
def percent(odds: Odds | None) -> str:
    if odds is None:
        return ""
    figure = round(odds.chance * 100)
    shown = _("%(figure)s%%") % {
        "figure": min(99, max(1, figure)) if 0 < odds.chance < 1 else figure
    }
    # Rounding never turns a doubt into a certainty.
    if 0 < odds.chance < 1 and figure in (0, 100):
        shown = (">" if figure else "<") + shown
    return ("≈" if odds.estimate else "") + shown + ("*" if odds.partial else "")


@register.filter
def tone(odds: Odds | None) -> str:
    if odds is None:
        return "plain"
    return "good" if odds.chance >= 0.6 else "warn" if odds.chance >= 0.3 else "bad"


@register.filter
def bands(odds: Odds | None) -> str:
    """Those that can come up, such as “partial 42% · hit 17%”."""
    shares = zip(BANDS[PARTIAL:], odds.bands if odds else (), strict=False)
    return " · ".join(f"{words.plain(name)} {percent(Odds(n))}" for name, n in shares if n > 0)


@register.filter
def working(choice: Choice) -> str:
    parts = [*filter(None, [bands(choice.odds)]), words.plain(choice.detail)]
    if choice.odds and choice.odds.partial:
        parts.append(_("* leaves out a hidden figure"))
    return " · ".join(parts)
