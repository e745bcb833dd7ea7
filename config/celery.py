import os
import sys
from pathlib import Path

from celery import Celery
from celery.signals import after_task_publish, task_postrun, worker_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

found_at = list(sys.path)
app = Celery("starhold")
# Celery puts the working folder first, now and at each import, unless it is there already.
# Anyone's config.py or random.py in it would then be taken for ours.
sys.path[:] = [*found_at, os.getcwd()]
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@task_postrun.connect
@after_task_publish.connect
@worker_ready.connect
def show_life(**details: object) -> None:
    """A container's health check looks at this file's age."""
    if path := os.environ.get("STARHOLD_ALIVE_FILE"):
        Path(path).touch()
