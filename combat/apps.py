from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns import registry
        from combat import encounters, flow, panels
        from ships import fleet

        registry.FOLLOWERS.append(flow.keep_fights_moving)
        registry.OVERVIEW_PANELS.append(panels.UNDER_WAY)
        fleet.BUSY.append(encounters.in_a_fight)
