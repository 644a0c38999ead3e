from datetime import timedelta

from django_tasks import task

from plano.ops.schedule import chore
from voice.leads.search import compact_index


@chore(every=timedelta(days=1))
@task()
def compact_search_index() -> None:
    compact_index()
