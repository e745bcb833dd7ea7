from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import registry
        from combat import encounters, flow, intents, needs, panels, raids, stage, unattended
        from enclave.raids import ARENAS
        from ships import fleet

        registry.FOLLOWERS.extend([encounters.check_undo, intents.drop_with_the_loan])
        registry.FOLLOWERS.extend([flow.keep_fights_moving, raids.report])
        ARENAS.append(raids.Arena())
        registry.OVERVIEW_PANELS.insert(0, panels.UNDER_WAY)
        registry.BANNER_PANELS.append(panels.SUMMONS)
        registry.DUE_JOBS.append(unattended.due)
        registry.NEEDS.append(needs.needs)
        registry.ENGAGED.append(stage.engaged)
        fleet.BUSY.append(encounters.in_a_fight)
