from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ShipsConfig(AppConfig):
    name = "ships"

    def ready(self) -> None:
        from campaigns import registry
        from ships import catalogue, panels, shipyard
        from ships.models import Ship

        registry.SHEETS.append(Ship)
        registry.OVERVIEW_PANELS.insert(0, panels.ORDERS)
        registry.OVERVIEW_PANELS.append(panels.FLAGSHIPS)
        registry.CHARACTER_PANELS.append(panels.POSTS_HELD)
        registry.NEEDS.append(shipyard.needs)
        post_migrate.connect(catalogue.stock, sender=self)
