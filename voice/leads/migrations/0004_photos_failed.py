from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leads", "0003_site_photos")]

    operations = [
        migrations.AddField(
            model_name="lead",
            name="photos_failed",
            field=models.BooleanField(default=False, editable=False, verbose_name="sus fotos no se guardaron"),
        )
    ]
