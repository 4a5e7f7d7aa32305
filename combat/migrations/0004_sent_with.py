from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0003_fights"),
    ]

    operations = [
        migrations.AddField(
            model_name="pendingaction",
            name="sent_with",
            field=models.UUIDField(null=True),
        ),
    ]
