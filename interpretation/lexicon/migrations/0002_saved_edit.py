from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lexicon", "0001_initial")]

    operations = [migrations.RenameModel("Change", "SavedEdit")]
