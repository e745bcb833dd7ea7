from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from campaigns import registry
        from rules.files import glossary
        from transfer import designs, labels
        from transfer.archive import carrying

        registry.CHORES[designs.CHORE] = designs.as_chore
        registry.CHORES[carrying.IMPORT] = carrying.run_import
        registry.CHORES[carrying.EXPORT] = carrying.run_export
        registry.DUE_JOBS.append(carrying.due)
        glossary.TRANSLATORS.append(labels.translations)
