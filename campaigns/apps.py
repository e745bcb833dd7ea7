from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from accounts.adapter import INVITED
        from campaigns import (
            characters,
            chores,
            erasure,
            membership,
            needs,
            petitions,
            registry,
            worlds,
        )
        from campaigns.models import Character

        registry.SHEETS.append(Character)
        registry.FOLLOWERS.extend([worlds.found_the_missing, membership.release_the_returned])
        registry.DUE_JOBS.extend([erasure.due, chores.due])
        registry.CHORES[erasure.CHORE] = erasure.as_chore
        registry.NEEDS.extend([needs.checks, petitions.needs])
        registry.PETITIONS |= {"character": characters.hand_over, "seat": membership.give_seat}
        INVITED.append(membership.holds_invitation)
