from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "chronicle"

    def ready(self) -> None:
        from campaigns import registry
        from chronicle import panels

        registry.CHRONICLE_PANELS.extend([panels.OUTLINE, panels.NOTES])
        registry.OVERVIEW_PANELS.insert(0, panels.OPEN_SCENES)
