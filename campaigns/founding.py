"""Founding a campaign, and its settings."""

import secrets
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db import IntegrityError, models, transaction
from django.utils.text import slugify
from django.utils.translation import gettext
from msgspec.structs import replace

from accounts.columns import as_json
from accounts.models import User
from campaigns import hooks, limits
from campaigns.log.news import News, of_figures
from campaigns.log.write import Operation, WriteRequest, gm_operation
from campaigns.models import Campaign, Member, OfferedGame
from campaigns.models.campaign import Role
from rules.core.text import Param, Refusal, _, phrase
from rules.defined.definition import Definition
from rules.defined.files import starters
from rules.enclave.options import OPTION_FIELDS
from rules.engine import by_post, edits, yard
from rules.engine.fields import Field, Value
from rules.registry import RULESETS

FOUNDS = phrase("campaign.founded", "{who} founds the campaign")
OPENING_BALANCE = phrase("ledger.opening", "Opening balance")
SETTINGS_CHANGED = phrase("campaign.settings", "{who} changes the campaign's settings")
RULES_CHANGED = phrase("campaign.house_rules", "{who} changes the house rules")
RULE_SET = phrase("campaign.house_rule", "{who} sets the house rule “{what}”: {before} → {after}")
RENAMES = phrase("campaign.renamed", "{who} renames the campaign to {name}")
DESCRIBES = phrase("campaign.described", "{who} rewrites the campaign's description")
RECOLOURS = phrase("campaign.recoloured", "{who} gives the campaign a new colour")
TAKES_UP = phrase("campaign.ruleset_on", "{who} turns on {rules}")
DROPS = phrase("campaign.ruleset_off", "{who} turns off {rules}")
ENCLAVE = {
    True: phrase("campaign.enclave_on", "{who} turns on the enclave"),
    False: phrase("campaign.enclave_off", "{who} turns off the enclave"),
}
REAL_DICE = {
    True: phrase("campaign.real_dice_on", "{who} allows real dice"),
    False: phrase("campaign.real_dice_off", "{who} no longer allows real dice"),
}
DEMO_SLUG = "demo"
RESERVED_SLUGS = {DEMO_SLUG}


def on_offer() -> dict[str, Definition]:
    """The games that a campaign can take a copy of, with ours named in the reader's language."""
    ours = {key: replace(each, name=gettext(each.name)) for key, each in starters().items()}
    return ours | {each.slug: each.definition for each in OfferedGame.objects.all()}


def with_base(definition: Definition) -> list[str]:
    """What to turn on, to play it."""
    return [*filter(None, [definition.builds_on]), definition.id]


def found(user: User, *, credits: int = 0, slug: str = "", **settings: Any) -> Campaign:
    limits.check_campaigns(user)
    with transaction.atomic():
        campaign, offered = Campaign(**settings), on_offer()
        for game in (offered[key] for key in campaign.rulesets if key in offered):
            campaign.worlds = campaign.worlds | {game.id: as_json(game)}
            campaign.rulesets = list(dict.fromkeys([*with_base(game), *campaign.rulesets]))
        insert(campaign, slug)
        owner = Member.objects.create(
            campaign=campaign, user=user, name=user.username, role=Role.GM, is_owner=True
        )
        open_the_books(WriteRequest(campaign.pk, owner.pk), credits)
    campaign.refresh_from_db()
    return campaign


def insert(campaign: Campaign, slug: str) -> None:
    """A campaign cannot be locked before it exists, so it alone is saved outside the write path."""
    stem = slugify(campaign.name)[:40].strip("-") or "campaign"
    campaign.slug = slug or stem
    if slug or stem not in RESERVED_SLUGS:
        try:
            with transaction.atomic():
                return models.Model.save(campaign)
        except IntegrityError:
            if slug:
                raise
    campaign.slug = f"{stem}-{secrets.token_hex(3)}"
    return models.Model.save(campaign)


@gm_operation
def open_the_books(op: Operation, credits: int) -> None:
    op.entry.undoable = False
    op.touched.append(op.campaign)
    op.tell(FOUNDS(who=op.who))
    if credits:
        op.credit(credits, OPENING_BALANCE())


@gm_operation
def change_settings(op: Operation, /, **changed: Any) -> None:
    if not {*changed.get("rulesets", ())} <= {*RULESETS, *op.campaign.own_games}:
        raise Refusal(_("That choice is no longer open. Pick another."), "rulesets")
    for ruleset in op.campaign.rules:
        dropped = ruleset.id not in changed.get("rulesets", op.campaign.rulesets)
        if dropped and hooks.engaged(op.campaign, ruleset.id):
            reason = _("A fight under {rules} is running. End it first.", rules=ruleset.name)
            raise Refusal(reason, "rulesets")
    played, news = op.campaign.rules, News(op, op.campaign, changed)
    news.say("name", RENAMES, name=op.campaign.name)
    news.say("description", DESCRIBES)
    news.say("accent", RECOLOURS)
    for ruleset in (*played, *op.campaign.rules):
        if (ruleset in played) != (ruleset.id in op.campaign.rulesets):
            news.covered("rulesets")
            news.tell(DROPS if ruleset in played else TAKES_UP, rules=ruleset.name)
    news.say("has_enclave", ENCLAVE)
    news.say("typed_dice", REAL_DICE)
    news.rest(SETTINGS_CHANGED(who=op.who))


@dataclass(frozen=True)
class OptionGroup:
    key: str
    title: Param
    fields: tuple[Field, ...]


def option_groups(campaign: Campaign) -> list[OptionGroup]:
    groups = [OptionGroup(each.id, each.name, each.option_fields) for each in campaign.rules]
    if campaign.has_enclave:
        groups.append(OptionGroup("enclave", _("Enclave"), OPTION_FIELDS))
    groups.append(OptionGroup(yard.KEY, _("The yard"), yard.OPTION_FIELDS))
    groups.append(OptionGroup(by_post.KEY, _("Play by post"), by_post.OPTION_FIELDS))
    return [each for each in groups if each.fields]


def house_rules(campaign: Campaign, key: str, shape: Any) -> Any:
    return msgspec.convert(campaign.options.get(key, {}), shape)


@gm_operation
def change_house_rules(op: Operation, changed: dict[str, dict[str, Value]]) -> None:
    options, notes = dict(op.campaign.options), []
    for group in option_groups(op.campaign):
        if changed.get(group.key):
            before = options.get(group.key, {})
            options[group.key] = before | changed[group.key]
            notes += edits.notes(group.fields, before, options[group.key])
    if notes:
        op.update(op.campaign, options=options)
        op.events.append(of_figures(op, "", RULES_CHANGED(who=op.who), notes, wording=RULE_SET))
