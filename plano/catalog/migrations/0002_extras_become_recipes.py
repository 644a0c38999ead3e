from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("catalog", "0001_initial")]

    operations = [
        migrations.RemoveConstraint("extra", "one_extra_per_key"),
        migrations.RemoveConstraint("extraprice", "one_price_per_version"),
        migrations.RenameModel("Extra", "Recipe"),
        migrations.RenameModel("ExtraPrice", "RecipePrice"),
        migrations.RenameField("recipeprice", "extra", "recipe"),
    ]
