"""Handing a mail to the mail server, and what its refusal means under RFC 5321."""

from dataclasses import dataclass
from smtplib import (
    SMTPDataError,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)

from django.core.mail import EmailMessage

CLOSING = 421
# The site must sign in, or has signed in wrongly. Once the admin mends that, the mail can go.
OF_SIGNING_IN = range(530, 540)


@dataclass(frozen=True)
class Failure:
    reason: str
    # The same mail would be refused again.
    final: bool = False
    # The next mail would fare no better, and might wait as long.
    of_the_server: bool = True
    # The seconds for which the receiver has asked to be left alone.
    rest: int = 0


def refusal(code: int, reply: bytes | str, of_this_mail: bool) -> Failure:
    words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    of_this_mail &= code != CLOSING and code not in OF_SIGNING_IN
    reason = " ".join([str(code), *words.split()])
    return Failure(reason, final=of_this_mail and code >= 500, of_the_server=not of_this_mail)


def send(message: EmailMessage) -> Failure | None:
    try:
        message.send()
    except SMTPRecipientsRefused as error:
        ((code, reply),) = error.recipients.values()
        return refusal(code, reply, of_this_mail=True)
    except SMTPResponseException as error:
        of_this_mail = isinstance(error, SMTPSenderRefused | SMTPDataError)
        return refusal(error.smtp_code, error.smtp_error, of_this_mail)
    except (OSError, ValueError) as error:
        return Failure(f"{type(error).__name__}: {error}")
    return None
