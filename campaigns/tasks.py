from celery import shared_task
from django.conf import settings

from campaigns import chores, jobs


@shared_task
def sweep() -> None:
    jobs.sweep()


@shared_task
def do_chores() -> None:
    if settings.EMBEDDED:
        chores.CHILD.ensure()
    else:
        chores.work()
