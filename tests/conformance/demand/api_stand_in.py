"""As much of the API server as a scheduler needs, in memory. A run costs a fraction of what it does on the real one."""

import json
import threading
import time
from collections import defaultdict
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import count
from urllib.parse import parse_qs, urlsplit

from tests.harness.processes import LOOPBACK

_PATIENCE = 5
"""Reports are answered after so many seconds, or they would be most of the work."""
_DISCOVERY = {
    "/version": {"major": "1", "minor": "34", "gitVersion": "v1.34.3"},
    "/api": {"kind": "APIVersions", "versions": ["v1"]},
    "/apis": {"kind": "APIGroupList", "groups": []},
}


class Store:
    """Objects by the plural of their kind and their name. Hold `lock` to make several changes at once."""

    def __init__(self):
        self.lock = threading.RLock()
        self.objects, self._events, self._version, self._uids = defaultdict(dict), defaultdict(list), 1, count()
        self._changed = defaultdict(lambda: threading.Condition(self.lock))

    def put(self, plural, obj):
        with self.lock:
            known = self.objects[plural].get(obj["metadata"]["name"])
            fresh = {"uid": f"uid-{next(self._uids):08}", "creationTimestamp": "2026-01-01T00:00:00Z"}
            return self._announce(plural, "MODIFIED" if known else "ADDED", obj | {"metadata": fresh | obj["metadata"]})

    def delete(self, plural, name):
        with self.lock:
            self._announce(plural, "DELETED", self.objects[plural][name])
            return self.objects[plural].pop(name)

    def listed(self, plural):
        with self.lock:
            return {"metadata": {"resourceVersion": str(self._version)}, "items": [*self.objects[plural].values()]}

    def watch(self, plural, version):
        """Without end. A pause gives an empty line, so that a client that is gone is noticed."""
        with self.lock:
            events = self._events[plural]
            sent = sum(each <= version for each, _ in events)
        while True:
            with self.lock:
                if sent == len(events):
                    self._changed[plural].wait(30)
                new, sent = events[sent:], len(events)
            yield b"".join(line for _, line in new) or b"\n"

    def _announce(self, plural, change, obj):
        self._version += 1
        obj = obj | {"metadata": obj["metadata"] | {"resourceVersion": str(self._version)}}
        self.objects[plural][obj["metadata"]["name"]] = obj
        self._events[plural].append((self._version, json.dumps({"type": change, "object": obj}).encode() + b"\n"))
        self._changed[plural].notify_all()
        return obj


class _Handler(BaseHTTPRequestHandler):
    protocol_version, wbufsize = "HTTP/1.1", -1

    def _serve(self):
        url, store = urlsplit(self.path), self.server.store
        query, body = parse_qs(url.query), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        parts = url.path.split("/")[3 if url.path.startswith("/api/") else 4 :]
        plural, name, subresource, *_ = *(parts[2:] if parts[:1] == ["namespaces"] and parts[2:] else parts), "", "", ""
        if self.command != "GET":
            if self.server.is_news(self.command, plural):
                time.sleep(_PATIENCE)
            with store.lock:
                self._answer(self.server.on_write(self.command, plural, name, subresource, body))
        elif name or not plural:
            self._answer(store.objects[plural].get(name) or _DISCOVERY.get(url.path))
        elif "watch" not in query:
            self._answer(store.listed(plural))
        elif "sendInitialEvents" in query:  # the client then lists first
            self._answer(None)
        else:
            self._stream(plural, int(query["resourceVersion"][0]))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _serve  # noqa: N815

    def _answer(self, obj):
        text = json.dumps(obj or {"apiVersion": "v1", "kind": "Status", "reason": "NotFound", "code": 404}).encode()
        self._begin(HTTPStatus.OK if obj else HTTPStatus.NOT_FOUND, "Content-Length", str(len(text)))
        self.wfile.write(text)

    def _stream(self, plural, version):
        self._begin(HTTPStatus.OK, "Connection", "close")
        self.wfile.flush()
        for lines in self.server.store.watch(plural, version):
            self.wfile.write(lines)
            self.wfile.flush()

    def _begin(self, status, *header):
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header(*header)
        self.end_headers()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """A scheduler that is stopped leaves its connections broken."""


@contextmanager
def serve(store, on_write, is_news):
    """Gives its address. `on_write` gets each request that is no GET, and returns the answer or None."""
    with _Server((LOOPBACK, 0), _Handler) as server:
        server.store, server.on_write, server.is_news = store, on_write, is_news
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}"
        finally:
            server.shutdown()


def pod_status(body):
    """What a scheduler writes into a pod's status. Kubernetes' own kinds come as protobuf."""
    status = _fields(_fields(_fields(body.removeprefix(b"k8s\0"))[2][0])[3][0])
    keys = {1: "type", 2: "status", 5: "reason", 6: "message"}
    conditions = [
        {key: b"".join(each[number]).decode() for number, key in keys.items()} for each in map(_fields, status[2])
    ]
    return {"conditions": conditions, "nominatedNodeName": b"".join(status[11]).decode()}


def _fields(message):
    """Those that are text or messages, by their number. The others here are plain numbers."""
    fields, stream = defaultdict(list), BytesIO(message)
    while tag := _number(stream):
        size = _number(stream)
        if tag & 7:
            fields[tag >> 3].append(stream.read(size))
    return fields


def _number(stream):
    byte = int.from_bytes(stream.read(1))
    return byte if byte < 128 else byte - 128 + (_number(stream) << 7)
