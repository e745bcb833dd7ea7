from django.apps import AppConfig


class ForecastsConfig(AppConfig):
    name = "forecasts"

    def ready(self) -> None:
        from campaigns import registry
        from enclave import panels
        from forecasts import runs, views

        registry.CHORES |= runs.KINDS
        panels.PAGE.append(views.SHARED)
