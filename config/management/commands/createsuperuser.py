from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Gambeson has no administrators. To make an account, use create_account."

    def run_from_argv(self, argv: list[str]) -> None:
        raise SystemExit(self.help)
