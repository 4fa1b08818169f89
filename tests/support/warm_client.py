"""Stands in for `python`. It has the server of warm.py run its arguments, and ends as that command ends."""

# The import of pathlib would lengthen its start.
# ruff: noqa: PTH109, PTH110, PTH118, PTH120

import marshal
import os
import signal
import socket
import sys

descriptors = [number for number in range(256) if os.path.exists(f"/dev/fd/{number}")]
connection = socket.socket(socket.AF_UNIX)
connection.connect(os.path.join(os.path.dirname(sys.argv[0]), "socket"))
socket.send_fds(connection, [b"."], descriptors)
connection.sendall(marshal.dumps((os.getpid(), descriptors, os.getcwd(), dict(os.environ), sys.argv[1:])))
for number in descriptors:
    os.close(number)

if (code := int(connection.recv(16))) < 0:
    if code != -signal.SIGKILL:
        signal.signal(-code, signal.SIG_DFL)
    os.kill(os.getpid(), -code)
os._exit(code)
