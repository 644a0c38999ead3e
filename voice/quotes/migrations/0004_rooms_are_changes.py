from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("quotes", "0003_store_jobs")]

    operations = [
        migrations.RemoveField(model_name="quote", name="rooms"),
        migrations.RemoveField(model_name="quote", name="whole_home"),
    ]
