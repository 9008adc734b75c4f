"""Stands in for Volcano's webhook where its program is missing.

No child before its parent, no parent gone first, and no children that deserve more GPUs than their parent.
"""

import json
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.harness.admission import QUEUE_VALIDATION, key_pair, registered, wait_until_orphans_are_refused
from tests.harness.api import Api, Object
from tests.harness.cluster import Cluster
from tests.harness.processes import LOOPBACK
from tests.harness.stand_ins import VOLCANO_QUEUE

# Requests that are sent together are all judged before any is answered, so a race is always lost.
_ANSWER_DELAY_SECONDS = 0.2


@contextmanager
def queue_webhook(cluster: Cluster) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = review.pop("request")
            refusal = _refusal(cluster.api, request)
            time.sleep(_ANSWER_DELAY_SECONDS)
            response = {"uid": request["uid"], "allowed": not refusal, "status": {"message": refusal}}
            body = json.dumps(review | {"response": response}).encode()
            self.send_response_only(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*key_pair(cluster))
    with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=server.serve_forever).start()
        try:
            with registered(cluster, [QUEUE_VALIDATION], server.server_port):
                wait_until_orphans_are_refused(cluster)
                yield
        finally:
            server.shutdown()


def _refusal(api: Api, request: Object) -> str:
    name = request["name"]
    specs = {queue["metadata"]["name"]: queue["spec"] for queue in api.list_objects(*VOLCANO_QUEUE)}
    if request["operation"] == "DELETE":
        is_needed = name in ("root", "default", *(spec.get("parent") for spec in specs.values()))
        return f"queue {name} is built in or has children" if is_needed else ""
    specs[name] = request["object"]["spec"]
    parent = specs[name].get("parent") or "root"
    if parent not in specs:
        return f"failed to get parent queue of queue {name}: {parent} does not exist"
    for above in {name, parent} - {"root"}:
        if sum(_gpus(spec) for spec in specs.values() if spec.get("parent") == above) > _gpus(specs[above]):
            return f"queue {above} validation failed: sum of children's deserved exceeds parent's deserved limit"
    return ""


def _gpus(spec: Object) -> int:
    return int(spec.get("deserved", {}).get("nvidia.com/gpu", 0))
