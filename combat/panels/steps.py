"""A list of things to try, which ticks itself off."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    label: str
    address: str
    done: bool
    # Whether the address is a form, which opens over the list.
    form: bool = False
    can_wait: bool = False
    help: str = ""
