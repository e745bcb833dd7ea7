from celery import shared_task

from notices import outbox


@shared_task
def deliver() -> None:
    outbox.work()
