from html.parser import HTMLParser


class Filled(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.inert = {}, None, False

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        self.inert |= tag == "template"
        if self.inert:
            return
        if tag in ("select", "textarea"):
            self.open = (tag, attrs.get("name"))
        elif tag == "option" and not (self.open and self.open[1]):
            # A suggestion, or a menu that sends nothing.
            return
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            if attrs["type"] not in ("checkbox", "radio"):
                self.values[attrs["name"]] = attrs.get("value", "")
            elif "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inert &= tag != "template"
        if tag in ("select", "textarea"):
            self.open = None


def filled(markup):
    """What a browser would send for this form, untouched."""
    parser = Filled()
    parser.feed(markup if isinstance(markup, str) else markup.content.decode())
    return parser.values
