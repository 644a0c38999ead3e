from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quotes", "0007_documents_and_tax")]

    operations = [
        migrations.AddField(
            model_name="quote",
            name="room_kinds",
            field=models.TextField(default="", editable=False, help_text="What the list of leads filters by."),
        ),
    ]
