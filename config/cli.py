import os
import sys

from django.core.management import execute_from_command_line

from config.data import data_dir

WITHOUT_DATA = ("roll", "forecast_enclave", "help", "--help", "makemessages")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:] and sys.argv[1] not in WITHOUT_DATA:
        try:
            data_dir().mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            sys.exit(f"Cannot use {data_dir()} as the data folder: {error.strerror}.")
    execute_from_command_line(sys.argv)
