from sheets.models import Sheet
from tests.access.routes.sheets import the
from tests.access.table import GM, MEMBERS, OWNER, READERS, get, post

A_CHANGE = the(
    seen="{}",
    wear_level="3",
    **{"locations.from": "1", "locations.to": "100", "locations.slot": "head"},
)


def no_campaign(world):
    Sheet.objects.filter(pk=world.sheet.pk).update(campaign=None)


ROUTES = [
    get("campaign-house-rules", GM),
    post("campaign-house-rules", GM, A_CHANGE),
    get("campaign-house-rules-file", MEMBERS),
    get("sheet-house-rules", OWNER | {"edit_link"}, prepare=no_campaign),
    post("sheet-house-rules", OWNER | {"edit_link"}, A_CHANGE, prepare=no_campaign),
    get("sheet-house-rules", GM),
    post("sheet-house-rules", frozenset(), A_CHANGE),
    get("sheet-house-rules-file", READERS),
]
