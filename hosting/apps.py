from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from campaigns import registry
        from hosting import nightly

        registry.DUE_JOBS.append(nightly.due)
        registry.BEFORE_MIGRATING.append(lambda: nightly.take("before-upgrade"))
        registry.CHORES[nightly.CHORE] = nightly.as_chore
