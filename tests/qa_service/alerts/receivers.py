"""A real SMTP server and a real HTTP receiver, on loopback."""

import json
import socket
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from types import SimpleNamespace

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


class Mailbox:
    def __init__(self):
        self.mails, self.refused = [], set()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802  (aiosmtpd's name)
        if address in self.refused:
            return "451 Try again later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        mail = message_from_bytes(envelope.content, policy=policy.default)
        bodies = {kind: mail.get_body([kind]).get_content() for kind in ("html", "plain")}
        self.mails.append(SimpleNamespace(to=envelope.rcpt_tos, subject=mail["Subject"], headers=mail, **bodies))
        return "250 OK"

    def take(self):
        """What has come since the last time, by the name in its address."""
        mails, self.mails = self.mails, []
        by_name = {mail.to[0].partition("@")[0]: mail for mail in mails}
        assert len(by_name) == len(mails), "someone got two messages"
        return by_name


@contextmanager
def smtp_server(tls=None, password=None):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    mailbox, options = Mailbox(), {}
    if tls:

        def check(server, session, envelope, mechanism, login):
            return AuthResult(success=login.password.decode() == password, handled=False)

        options = {"tls_context": tls, "require_starttls": True, "auth_required": True, "authenticator": check}
    controller = Controller(mailbox, hostname="127.0.0.1", port=port, server_hostname="localhost", **options)
    controller.start()
    mailbox.setting = {"host": "127.0.0.1", "port": port, "sender": "contracts@example.com"}
    mailbox.setting["security"] = "starttls" if tls else "none"
    try:
        yield mailbox
    finally:
        controller.stop()


@contextmanager
def http_receiver(tls=None):
    receiver = SimpleNamespace(posts=[], status=200)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            receiver.posts.append(
                SimpleNamespace(path=self.path, headers=self.headers, body=body, json=json.loads(body))
            )
            self.send_response(receiver.status)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"ok")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        receiver.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield receiver
        finally:
            server.shutdown()


def self_signed(path):
    """Writes a certificate for loopback, and returns a server's context."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "loopback")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context
