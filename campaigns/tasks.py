from celery import shared_task
from django.conf import settings

from campaigns.jobs import background, scheduler


@shared_task
def sweep() -> None:
    scheduler.sweep()


@shared_task
def do_jobs() -> None:
    if settings.EMBEDDED:
        background.CHILD.ensure()
    else:
        background.work()
