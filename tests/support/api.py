"""A program with someone's token."""

from django.test import Client

from api.models import Token


class Program:
    def __init__(self, table, who, **terms):
        self.token = Token.make(table.users[who], name="Test", **terms)
        self.base, self.client = f"/api/v1/campaigns/{table.campaign.slug}/", Client()

    def send(self, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        headers |= {"Idempotency-Key": key} if key else {}
        address = f"/api/v1{path}" if path.startswith("/") else (self.base + path).rstrip("/")
        json = {} if method == "get" else {"content_type": "application/json"}
        return getattr(self.client, method)(address, body, headers=headers, **json)

    def ok(self, *args, **options):
        reply = self.send(*args, **options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def get(self, path, **query):
        return self.ok("get", path, query)

    def post(self, path, key=None, **body):
        return self.ok("post", path, body, key)

    def items(self, path, **query):
        return self.get(path, **query)["items"]

    def error(self, method, path, **body):
        reply = self.send(method, path, body)
        return reply.status_code, reply.json()["code"], reply.json()["field"]

    def action(self, key, **query):
        return next(each for each in self.get("actions", **query) if each["key"] == key)

    def everything(self, **more):
        """Every list, and whatever its items lead to. `more` has other ids to try, by list."""
        received = {}

        def read(path, **query):
            reply = self.send("get", path, query)
            received[f"api {path} {query}"] = reply.text
            return reply.json() if reply.status_code == 200 else {"items": []}

        places = ("requests", "enclave", "table", "chart", "hangar", "library", "house-rules")
        for path in ("/campaigns", "", "enclave", "actions"):
            read(path)
        for name in ("shipyard", "ledger", "log", "sessions"):
            page = read(name, limit=100)
            while page.get("next"):
                page = read(name, limit=100, after=page["next"])
        ids = set()
        for name in ("characters", "ships", "fights", "entries", "scenes"):
            own = {*(each["id"] for each in read(name, limit=100)["items"]), *more.get(name, ())}
            ids |= own if name not in ("entries", "scenes") else set()
            for each in own:
                read(f"{name}/{each}" + "/posts" * (name == "scenes"))
        for each in (*ids, *places):
            read("actions", about=each)
        return received
