from django.apps import AppConfig


class EnclaveConfig(AppConfig):
    name = "enclave"

    def ready(self) -> None:
        from campaigns import registry
        from enclave import harvests, panels, settlement

        registry.FOLLOWERS.append(settlement.found_if_wanted)
        registry.DUE_JOBS.append(harvests.due)
        registry.OVERVIEW_PANELS.append(panels.SUMMARY)
