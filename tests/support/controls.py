"""The buttons and dialogs that a page offers, as its script would send them."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

BOARD = re.compile(r'data-cards="([^"]+)" data-eye="(\w*)"')
TOKEN = re.compile(r'data-body="(\w+)"')


class Control(NamedTuple):
    verb: str
    address: str
    # For each field, the values that a person could send.
    choices: dict[str, list[str]]


class Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.form, self.field = [], None, None

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        fields = self.form.choices if self.form else {}
        if "disabled" in attrs:
            return
        if tag == "form" and "hx-post" in attrs:
            self.form = Control("post", attrs["hx-post"], {})
            self.found.append(self.form)
        elif tag == "button" and "hx-post" in attrs:
            own = {attrs["name"]: [attrs["value"]]} if "name" in attrs else {}
            self.found.append(Control("post", attrs["hx-post"], fields | own))
        elif tag == "button" and "name" in attrs:
            fields.setdefault(attrs["name"], []).append(attrs["value"])
        elif tag == "a" and "hx-get" in attrs:
            self.found.append(Control("get", attrs["hx-get"], {}))
        elif tag == "button" and "data-new" in attrs:
            self.found.append(Control("get", attrs["data-new"], {}))
        elif tag in ("select", "textarea") and "name" in attrs:
            self.field = fields.setdefault(attrs["name"], [""] if tag == "textarea" else [])
        elif tag == "option" and self.field is not None:
            self.field.extend([attrs["value"]] * (5 if "selected" in attrs else 1))
        elif tag == "input" and "name" in attrs and attrs["type"] != "file":
            self.take(attrs, fields.setdefault(attrs["name"], []))

    def take(self, attrs, values):
        if attrs["type"] == "checkbox":
            ticked = attrs.get("value", "on")
            values.extend([ticked] * 4 if "checked" in attrs else [ticked, None, None, None])
        else:
            values.append(attrs.get("value") or ("" if attrs["type"] == "hidden" else "2"))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.field == [""]:
            self.field[0] = data.removeprefix("\n") or "Some words"

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        if tag in ("select", "textarea"):
            self.field = None


def cards(markup):
    """The addresses that the board's tokens open."""
    boards, bodies = BOARD.findall(markup), TOKEN.findall(markup)
    return [f"{start}{body}/?eye={eye}" for start, eye in boards for body in bodies]


def actors(markup):
    """The queries that bring up the moves of the others whom the reader can move."""
    return re.findall(r'href="(\?as=\w+)"', markup)


def controls(markup):
    parser = Controls()
    parser.feed(markup)
    return parser.found


def picked(control, rng):
    values = {name: rng.choice(each) for name, each in control.choices.items() if each}
    return {name: value for name, value in values.items() if value is not None}
