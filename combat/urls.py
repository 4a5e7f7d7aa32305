from django.urls import include, path

from combat.views import sheet

sheet_patterns = [
    path("actions", sheet.act, name="act"),
    path("pending/<uuid:pending_id>/reply", sheet.reply, name="reply"),
    path("pending/<uuid:pending_id>/abandon", sheet.abandon, name="abandon"),
]

urlpatterns = [
    path("sheets/<str:handle>/", include(sheet_patterns)),
]
