from django.apps import AppConfig


class GuideConfig(AppConfig):
    name = "guide"

    def ready(self) -> None:
        from campaigns import registry
        from guide import first_steps

        registry.OVERVIEW_PANELS.insert(0, first_steps.PANEL)
