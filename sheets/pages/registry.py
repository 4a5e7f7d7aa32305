from sheets.pages.presenter import Presenter
from sheets.rules.registry import from_each_ruleset

PRESENTERS: dict[str, Presenter] = from_each_ruleset("sheets.pages.{}", "PRESENTER")
