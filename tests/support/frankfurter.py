"""A stand-in for Frankfurter's /v2/rates on loopback, after its OpenAPI file and its source."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PARAMETERS = {"base", "quotes", "providers", "date", "from", "to", "group", "expand"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, address = self.server, urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        service.asked.append((query["quotes"], query.get("providers", "blended"), query["from"], query["to"]))
        if service.failures:
            return self.answer(service.failures.pop(), {"message": "request exceeded timeout"})
        if address.path != "/v2/rates" or set(query) - PARAMETERS or query["quotes"] == "XYZ":
            return self.answer(422, {"message": "invalid currency"})
        rates = (service.ecb if query.get("providers") == "ECB" else service.blended).get(query["quotes"], {})
        before = [day for day in sorted(rates) if day <= query["from"]][-1:]
        days = sorted({*before, *(day for day in rates if query["from"] <= day <= query["to"])})
        return self.answer(200, [{"date": d, "base": "EUR", "quote": query["quotes"], "rate": rates[d]} for d in days])

    def answer(self, status, content):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def frankfurter():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        service.ecb, service.blended, service.asked, service.failures = {}, {}, [], []
        service.url = f"http://127.0.0.1:{service.server_port}"
        threading.Thread(target=service.serve_forever, args=(0.02,), daemon=True).start()
        yield service
        service.shutdown()
