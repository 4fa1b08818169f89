"""A TCP relay on loopback that counts what the server sends, and can drop or stall a connection."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), Handler)
        self.server_port, self.port = server_port, self.server_address[1]
        self.received = self.connections = 0
        self.sent = bytearray()
        self.fail_after, self.failures, self.stall = 0, 0, False
        self.closing = threading.Event()


class Handler(socketserver.BaseRequestHandler):
    def handle(self):
        relay, received = self.server, 0
        relay.connections += 1
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.server_port)) as server:
            while True:
                side = select.select([self.request, server], [], [])[0][0]
                if not (data := side.recv(8192)):
                    return
                if side is self.request:
                    relay.sent += data
                    server.sendall(data)
                    continue
                received, relay.received = received + len(data), relay.received + len(data)
                if relay.failures and received > relay.fail_after:
                    relay.failures -= 1
                    relay.closing.wait(None if relay.stall else 0)
                    return
                self.request.sendall(data)


@contextmanager
def relaying(server_port):
    with Relay(server_port) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield relay
        finally:
            relay.closing.set()
            relay.shutdown()
