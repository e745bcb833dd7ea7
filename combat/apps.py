from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import registry
        from combat import encounters, flow, panels, stage
        from downtime import scenes
        from ships import fleet

        registry.FOLLOWERS.append(flow.keep_fights_moving)
        registry.OVERVIEW_PANELS.insert(0, panels.UNDER_WAY)
        scenes.ENGAGED.append(stage.engaged)
        fleet.BUSY.append(encounters.in_a_fight)
