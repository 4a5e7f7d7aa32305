from typing import Any

from django.db import migrations


def wrap_actions_in_plans(apps: Any, schema_editor: Any) -> None:
    waiting = apps.get_model("combat", "PendingAction").objects
    for pending in waiting.using(schema_editor.connection.alias):
        targets = [[str(pending.sheet_id), {}]]
        pending.plan = {"action": pending.plan, "targets": targets, "attacker": "", "weapon": ""}
        pending.save(update_fields=["plan"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.RenameField("pendingaction", "action", "plan"),
        migrations.RunPython(wrap_actions_in_plans),
    ]
