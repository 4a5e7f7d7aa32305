from importlib import import_module

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        # Any page may show the log, so the wording of every action must be loaded.
        import_module("combat.actions")
