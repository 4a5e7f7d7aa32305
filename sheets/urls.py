from django.urls import include, path

from sheets.views import edits, home, rulebook, sheet, undo

# A sheet's page reaches these by relative addresses, so it works under its id or a link's secret.
sheet_patterns = [
    path("", sheet.sheet_page, name="sheet"),
    path("live", sheet.live_part, name="sheet-live"),
    path("rules", rulebook.sheet_rules, name="sheet-rules"),
    path("edit", edits.edit_field, name="edit"),
    path("gear/add", edits.add_piece, name="add-piece"),
    path("gear/edit", edits.edit_piece, name="edit-piece"),
    path("gear/move", edits.move_piece, name="move-piece"),
    path("gear/remove", edits.remove_part, {"parts": "gear"}, name="remove-piece"),
    path("gear/off", edits.armor_off, name="armor-off"),
    path("gear/on", edits.armor_on, name="armor-on"),
    path("effects/add", edits.add_effect, name="add-effect"),
    path("effects/edit", edits.edit_lasting, {"parts": "effects"}, name="edit-effect"),
    path("effects/remove", edits.remove_part, {"parts": "effects"}, name="remove-effect"),
    path("conditions/edit", edits.edit_lasting, {"parts": "conditions"}, name="edit-condition"),
    path("undo/<int:entry_id>", undo.undo_on_sheet, name="undo"),
    path("copy", home.copy_sheet, name="copy"),
    path("bin", home.bin_sheet, name="bin"),
    path("restore", home.restore_sheet, name="restore"),
    path("destroy", home.destroy_sheet, name="destroy"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("", include("sheets.account_urls")),
    path("rules/<slug:key>", rulebook.default_rules, name="rules"),
    path("sheets/new", home.new_sheet, name="new-sheet"),
    path("sheets/<str:handle>/", include(sheet_patterns)),
]
