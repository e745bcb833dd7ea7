from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from campaigns import registry
        from rules.files import glossary
        from transfer import designs, labels

        registry.CHORES[designs.CHORE] = designs.as_chore
        glossary.TRANSLATORS.append(labels.translations)
