from typing import Any

from django.db import migrations


def say_whose_steps(apps: Any, schema_editor: Any) -> None:
    """Each of the earliest entries is about one sheet, and has no attacker."""
    mentions = apps.get_model("sheets", "Mention").objects.using(schema_editor.connection.alias)
    for mention in mentions.select_related("entry").iterator():
        story = mention.entry.story
        if "source" not in story:
            for step in (story["headline"], *story["steps"], *story["shifts"]):
                step["about"] = str(mention.sheet_id)
            story["source"] = ""
            mention.entry.save(update_fields=["story"])


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_campaigns_and_accounts")]

    operations = [migrations.RunPython(say_whose_steps)]
