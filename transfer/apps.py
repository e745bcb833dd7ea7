from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from campaigns import registry
        from transfer import designs

        registry.CHORES[designs.CHORE] = designs.as_chore
