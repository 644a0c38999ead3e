from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quotes", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="quote",
            name="job",
            field=models.CharField(blank=True, max_length=140, verbose_name="obra"),
        ),
        migrations.AddField(
            model_name="quote",
            name="pricing",
            field=models.CharField(
                choices=[("complete", "Completo"), ("incomplete", "Incompleto"), ("unpriced", "Por valorar")],
                default="unpriced",
                help_text="Whether something, or everything, is still por valorar.",
                max_length=10,
                verbose_name="valoración",
            ),
        ),
        migrations.AddField(
            model_name="quote",
            name="stored_version",
            field=models.PositiveSmallIntegerField(
                default=2, editable=False, help_text="Of the shapes of its JSON and its conceptos'."
            ),
        ),
    ]
