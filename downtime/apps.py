from django.apps import AppConfig


class DowntimeConfig(AppConfig):
    name = "downtime"

    def ready(self) -> None:
        from campaigns import registry
        from downtime import deeds, panels
        from ships import panels as ship_panels

        registry.CHARACTER_PANELS.insert(0, panels.SHEET)
        registry.OVERVIEW_PANELS.extend([panels.CLOCK, panels.AT_THE_TABLE])
        registry.PETITIONS["deed"] = deeds.do_as_asked
        ship_panels.SHIP_PANELS.append(panels.SHEET)
        ship_panels.FLEET_PANELS.append(panels.YARD)
