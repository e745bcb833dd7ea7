from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from accounts.adapter import INVITED
        from campaigns import chores, lifecycle, membership, needs, registry, worlds
        from campaigns.models import Character

        registry.SHEETS.append(Character)
        registry.FOLLOWERS.append(worlds.found_the_missing)
        registry.DUE_JOBS.extend([lifecycle.due, chores.due])
        registry.NEEDS.append(needs.checks)
        INVITED.append(membership.holds_invitation)
