from django.core.management.commands import makemessages

# The marks of rules/text.py, which cannot use Django's own.
KEYWORDS = ["--keyword=phrase:2", "--keyword=counted:2,3", "--keyword=shipped:1"]


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, *KEYWORDS]
