from django.apps import AppConfig


class EnclaveConfig(AppConfig):
    name = "enclave"

    def ready(self) -> None:
        from campaigns import registry
        from enclave import harvests, needs, panels, settlement, windows

        registry.FOLLOWERS.extend([settlement.found_if_wanted, windows.nobody_left])
        registry.NEEDS.append(needs.needs)
        registry.DUE_JOBS.append(harvests.due)
        registry.OVERVIEW_PANELS.append(panels.SUMMARY)
