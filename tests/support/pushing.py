"""A push service on loopback, which checks and decrypts as RFC 8291 and 8292 say."""

import json
import os
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def signed(authorization):
    """The sender's key and claims, once its signature is seen to hold."""
    token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(\S+)", authorization).groups()
    head, claims, signature = token.split(".")
    halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    key_at(decoded(key)).verify(
        utils.encode_dss_signature(*halves), f"{head}.{claims}".encode(), ec.ECDSA(SHA256())
    )
    return key, json.loads(decoded(claims))


class Service(HTTPServer):
    """One browser's keys serve for all of its endpoints."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.private, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.private.public_key()
        self.point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.status, self.headers, self.received = 201, {}, []

    def subscription(self, name="phone"):
        keys = {"key": encoded(self.point), "auth": encoded(self.auth)}
        return {"endpoint": f"http://{self.host}/{name}", "name": name, **keys}

    def decrypted(self, body):
        salt, theirs, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.private.exchange(ec.ECDH(), key_at(theirs))
        seed = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + theirs).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2").decode()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        key, claims = signed(self.headers["Authorization"])
        text = service.decrypted(body)
        found = {"text": text, "said": json.loads(text), "key": key, "claims": claims}
        service.received.append(SimpleNamespace(to=self.path[1:], headers=self.headers, **found))
        self.send_response(service.status)
        for name, value in service.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def push_service(settings=None):
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        if settings:
            settings.PUSH_HOSTS = [*settings.PUSH_HOSTS, service.host]
        try:
            yield service
        finally:
            service.shutdown()
