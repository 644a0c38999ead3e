from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import plano.web.fields


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0002_extras_become_recipes"),
        ("firms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="RecipeStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("work", models.CharField(blank=True, max_length=40, verbose_name="precio de obra")),
                (
                    "factor",
                    plano.web.fields.FigureField(
                        decimal_places=2, default=Decimal("1"), max_digits=6, verbose_name="factor"
                    ),
                ),
                (
                    "medida",
                    models.CharField(
                        choices=[
                            ("cantidad", "La cantidad del trabajo"),
                            ("unidad", "Una vez"),
                            ("estancia", "Una por estancia"),
                            ("ventana", "Una por ventana"),
                            ("puerta", "Una por puerta"),
                            ("puntos_luz", "Una por punto eléctrico"),
                            ("tomas", "Una por toma de agua"),
                            ("grifos", "Una por grifo"),
                            ("suelo", "Por m² de suelo"),
                            ("pared", "Por m² de pared"),
                            ("pared_lisa", "Por m² de pared sin alicatar"),
                            ("techo", "Por m² de techo"),
                            ("pintable", "Por m² de techo y de pared sin alicatar"),
                            ("perimetro", "Por metro de perímetro"),
                            ("lado", "Por metro de un lado"),
                            ("frente", "Por metro de muebles"),
                        ],
                        default="cantidad",
                        max_length=12,
                        verbose_name="medida",
                    ),
                ),
                ("rooms", models.JSONField(blank=True, default=list, verbose_name="solo en")),
                (
                    "when",
                    models.CharField(
                        choices=[
                            ("siempre", "Siempre"),
                            ("elegido", "Si el cliente elige su material"),
                            ("medido", "Si se sabe la cantidad"),
                            ("sin_medir", "Si no se sabe la cantidad"),
                            ("vivienda", "Si el trabajo abarca una vivienda"),
                        ],
                        default="siempre",
                        max_length=12,
                        verbose_name="cuándo",
                    ),
                ),
                ("main", models.BooleanField(default=False, verbose_name="es lo que pide el cliente")),
                ("shared", models.BooleanField(default=False, verbose_name="una sola línea para toda la obra")),
            ],
            options={
                "verbose_name": "paso",
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.AlterModelOptions(
            name="recipe",
            options={"ordering": ["label"], "verbose_name": "trabajo"},
        ),
        migrations.AddField(
            model_name="recipe",
            name="alias",
            field=models.SlugField(blank=True, db_index=False, editable=False, max_length=60),
        ),
        migrations.AddField(
            model_name="recipe",
            name="common",
            field=models.BooleanField(default=False, verbose_name="ofrecerlo para marcar en el formulario"),
        ),
        migrations.AddField(
            model_name="recipe",
            name="dusty",
            field=models.BooleanField(default=False, verbose_name="hay que proteger y limpiar sus estancias"),
        ),
        migrations.AddField(
            model_name="recipe",
            name="spares",
            field=models.JSONField(blank=True, default=list, verbose_name="qué se ahorra si se descarta"),
        ),
        migrations.AddField(
            model_name="recipe",
            name="structural",
            field=models.BooleanField(default=False, verbose_name="es obra estructural"),
        ),
        migrations.AddField(
            model_name="recipe",
            name="unidad",
            field=models.CharField(
                choices=[("ud", "ud"), ("m2", "m²"), ("ml", "ml"), ("h", "h")],
                default="ud",
                max_length=12,
                verbose_name="unidad",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="usual",
            field=plano.web.fields.FigureField(
                decimal_places=2,
                default=Decimal("1"),
                help_text="Multiplica esa medida: 8 con «Una vez», en m², son 8 m².",
                max_digits=6,
                verbose_name="cantidad habitual",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="usual_room",
            field=models.CharField(
                blank=True,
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
                help_text="Cuando nadie dice dónde.",
                max_length=12,
                verbose_name="estancia habitual",
            ),
        ),
        migrations.AddField(
            model_name="recipe",
            name="whole",
            field=models.BooleanField(default=False, editable=False, verbose_name="es una reforma completa"),
        ),
        migrations.AddField(
            model_name="unitprice",
            name="rubble",
            field=models.DecimalField(
                decimal_places=3,
                default=Decimal("0"),
                help_text="De aquí salen los sacos o contenedores de la obra.",
                max_digits=5,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(10)],
                verbose_name="escombro por unidad (m³)",
            ),
        ),
        migrations.AlterField(
            model_name="recipe",
            name="capitulo",
            field=models.CharField(
                choices=[
                    ("demoliciones", "Demoliciones y trabajos previos"),
                    ("albanileria", "Albañilería"),
                    ("fontaneria", "Fontanería"),
                    ("electricidad", "Electricidad e iluminación"),
                    ("climatizacion", "Climatización"),
                    ("revestimientos", "Suelos y revestimientos"),
                    ("carpinteria", "Carpintería"),
                    ("equipamiento", "Mobiliario y equipamiento"),
                    ("pintura", "Pintura"),
                    ("varios", "Residuos, limpieza y varios"),
                ],
                default="equipamiento",
                max_length=20,
                verbose_name="oficio",
            ),
        ),
        migrations.AlterField(
            model_name="recipe",
            name="medida",
            field=models.CharField(
                choices=[
                    ("unidad", "Una vez"),
                    ("estancia", "Una por estancia"),
                    ("ventana", "Una por ventana"),
                    ("puerta", "Una por puerta"),
                    ("puntos_luz", "Una por punto eléctrico"),
                    ("tomas", "Una por toma de agua"),
                    ("grifos", "Una por grifo"),
                    ("suelo", "Por m² de suelo"),
                    ("pared", "Por m² de pared"),
                    ("techo", "Por m² de techo"),
                    ("pintable", "Por m² de techo y de pared sin alicatar"),
                    ("perimetro", "Por metro de perímetro"),
                    ("lado", "Por metro de un lado"),
                    ("frente", "Por metro de muebles"),
                ],
                default="unidad",
                help_text="Cuando el cliente no dice la cantidad.",
                max_length=12,
                verbose_name="cómo se mide",
            ),
        ),
        migrations.AlterField(
            model_name="recipe",
            name="replaces",
            field=models.JSONField(blank=True, default=list, verbose_name="a qué sustituye"),
        ),
        migrations.AlterField(
            model_name="recipeprice",
            name="basica",
            field=plano.web.fields.CentsField(blank=True, null=True, verbose_name="básica (€)"),
        ),
        migrations.AlterField(
            model_name="recipeprice",
            name="media",
            field=plano.web.fields.CentsField(blank=True, null=True, verbose_name="media (€)"),
        ),
        migrations.AlterField(
            model_name="recipeprice",
            name="premium",
            field=plano.web.fields.CentsField(blank=True, null=True, verbose_name="premium (€)"),
        ),
        migrations.AddConstraint(
            model_name="recipe",
            constraint=models.UniqueConstraint(
                models.F("firm"),
                models.F("key"),
                name="one_recipe_per_key",
                violation_error_message="Ya hay un trabajo con ese nombre.",
            ),
        ),
        migrations.AddConstraint(
            model_name="recipeprice",
            constraint=models.UniqueConstraint(models.F("recipe"), models.F("version"), name="one_price_per_version"),
        ),
        migrations.AddField(
            model_name="recipestep",
            name="firm",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="firms.firm", verbose_name="empresa"
            ),
        ),
        migrations.AddField(
            model_name="recipestep",
            name="inner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="uses",
                to="catalog.recipe",
                verbose_name="otro trabajo",
            ),
        ),
        migrations.AddField(
            model_name="recipestep",
            name="recipe",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="steps",
                to="catalog.recipe",
                verbose_name="trabajo",
            ),
        ),
        migrations.AddConstraint(
            model_name="recipestep",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("inner__isnull", False), ("work", "")),
                    models.Q(models.Q(("work", ""), _negated=True), ("inner__isnull", True)),
                    _connector="OR",
                ),
                name="a_step_is_a_work_or_a_recipe",
            ),
        ),
    ]
