from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leads", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="lead",
            name="extension",
            field=models.CharField(
                blank=True,
                choices=[("completa", "Reforma completa"), ("parcial", "Solo algunos trabajos")],
                max_length=8,
                verbose_name="alcance de la obra",
            ),
        ),
        migrations.AddField(
            model_name="lead",
            name="trabajos",
            field=models.JSONField(blank=True, default=list, editable=False, verbose_name="trabajos marcados"),
        ),
        migrations.AlterField(
            model_name="lead",
            name="tipo_reforma",
            field=models.CharField(
                choices=[
                    ("cocina", "Cocina"),
                    ("bano", "Baño"),
                    ("salon", "Salón"),
                    ("dormitorio", "Dormitorio"),
                    ("integral", "Vivienda completa"),
                    ("pasillo", "Pasillo"),
                    ("terraza", "Terraza o patio"),
                    ("tejado", "Tejado"),
                    ("fachada", "Fachada"),
                    ("otro", "Otra estancia"),
                ],
                max_length=12,
                verbose_name="qué se reforma",
            ),
        ),
    ]
