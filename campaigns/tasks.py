from celery import shared_task

from campaigns import jobs


@shared_task
def sweep() -> None:
    jobs.sweep()
