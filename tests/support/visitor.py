"""Someone at a real server, with cookies and no script, so that a test decides what is sent."""

import http.client
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.forms import filled


class Reply(NamedTuple):
    status: int
    location: str | None
    cookies: SimpleCookie
    text: str


class Visitor:
    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)

    def open(self, path, data=None, **headers):
        """The reply, whose cookies are not kept: a browser drops it on a second click."""
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("POST" if data else "GET", path, data and urlencode(data, True), headers)
        with connection.getresponse() as reply:
            cookies = SimpleCookie()
            for line in reply.headers.get_all("Set-Cookie", []):
                cookies.load(line)
            return Reply(reply.status, reply.headers["Location"], cookies, reply.read().decode())

    def follow(self, reply):
        self.cookies |= {name: each.coded_value for name, each in reply.cookies.items()}
        return self.follow(self.open(reply.location)) if reply.location else reply

    def get(self, path):
        return self.follow(self.open(path))

    def form(self, path, **values):
        return filled(self.get(path).text) | values

    def submit(self, path, **values):
        return self.follow(self.open(path, self.form(path, **values)))
