"""A webhook's receiver on loopback, which checks signatures as an app would."""

import base64
import contextlib
import hashlib
import hmac
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver:
    """`answer` is the status, or a function that gives it for the event's id."""

    def __init__(self, answer=204, host="127.0.0.1", port=0, location="", certificate=None):
        self.answer, self.requests, self.accepted = answer, [], set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                length = int(self.headers["content-length"])
                if len(body := self.rfile.read(length)) < length:
                    return  # The sender was killed after the headers.
                receiver.requests.append((self.headers, body))
                status = receiver.answer
                if callable(status):
                    status = status(self.headers["webhook-id"])
                if status < 300:
                    receiver.accepted.add(self.headers["webhook-id"])
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    self.send_header("location", location)
                    self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((host, port), Handler)
        self._server.socket.listen(128)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://{host}:{self.port}/hook"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def events(self, secret, kind):
        """The data of each accepted event of a type, by its id. Every signature must be right."""
        key, found = base64.b64decode(secret.removeprefix("whsec_")), {}
        for headers, body in list(self.requests):
            signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
            digest = base64.b64encode(hmac.new(key, signed, hashlib.sha256).digest()).decode()
            assert headers["webhook-signature"] == f"v1,{digest}"
            event = json.loads(body)
            if event["type"] == kind and headers["webhook-id"] in self.accepted:
                found[headers["webhook-id"]] = event["data"]
        return found
