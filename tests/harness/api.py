"""A small Kubernetes client, whose objects are plain dictionaries."""

import json
import ssl
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from http import HTTPStatus
from http.client import HTTPSConnection
from queue import SimpleQueue
from typing import Any
from urllib.parse import urlencode

from tests.harness.endpoint import Endpoint
from tests.harness.processes import LOOPBACK

Object = dict[str, Any]

FIELD_MANAGER = "test-harness"


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Api:
    """Safe to share between threads. A namespaced object with no namespace is in `default`."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._tls = ssl.create_default_context(cafile=endpoint.certificate)
        self._resources: dict[tuple[str, str], Object] = {}

    def get(self, api_version: str, kind: str, name: str, namespace: str = "default") -> Object | None:
        try:
            return self.request("GET", f"{self._collection(api_version, kind, namespace)}/{name}")
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    def list_objects(self, api_version: str, kind: str, namespace: str | None = None) -> list[Object]:
        """Lists one namespace, or all of them."""
        items = self.request("GET", self._collection(api_version, kind, namespace))["items"]
        return [{"apiVersion": api_version, "kind": kind, **item} for item in items]

    def create(self, obj: Object) -> Object:
        return self.request("POST", self._collection_of(obj), obj, query={"fieldManager": FIELD_MANAGER})

    def apply(self, obj: Object, *, manager: str = FIELD_MANAGER, dry_run: bool = False) -> Object:
        """A server-side apply that refuses unknown fields and takes over those of other managers."""
        query = {"fieldManager": manager, "force": "true", "fieldValidation": "Strict"}
        if dry_run:
            query["dryRun"] = "All"
        return self.request("PATCH", self._path_of(obj), obj, query=query, content_type="application/apply-patch+yaml")

    def patch(self, obj: Object, changes: Object, *, subresource: str | None = None) -> Object:
        """A JSON merge patch."""
        path = f"{self._path_of(obj)}/{subresource}" if subresource else self._path_of(obj)
        query = {"fieldManager": FIELD_MANAGER}
        return self.request("PATCH", path, changes, query=query, content_type="application/merge-patch+json")

    def delete(self, obj: Object) -> None:
        """Deletes with no grace period, since no container has to stop."""
        self.request("DELETE", self._path_of(obj), query={"gracePeriodSeconds": "0"})

    def delete_all(self, api_version: str, kind: str, namespace: str | None) -> None:
        query = {"gracePeriodSeconds": "0", "propagationPolicy": "Background"}
        self.request("DELETE", self._collection(api_version, kind, namespace), query=query)

    def rejections(self, objects: Iterable[Object]) -> list[str]:
        """What a strict dry run says against each object. Their namespaces must exist."""

        def refusal(obj: Object) -> str | None:
            try:
                self.apply(obj, dry_run=True)
            except ApiError as error:
                return f"{obj['kind']}/{obj['metadata']['name']}: {error}"
            return None

        with ThreadPoolExecutor(max_workers=8) as pool:
            return [message for message in pool.map(refusal, objects) if message]

    def request(
        self,
        method: str,
        path: str,
        body: Object | None = None,
        *,
        query: dict[str, str] | None = None,
        content_type: str = "application/json",
    ) -> Object:
        """Any request. An answer that is not JSON, such as a health check's, comes back empty."""
        headers = {"Authorization": f"Bearer {self._endpoint.token}", "Content-Type": content_type}
        url = f"{path}?{urlencode(query)}" if query else path
        with self._connection() as connection:
            connection.request(method, url, None if body is None else json.dumps(body).encode(), headers)
            response = connection.getresponse()
            text = response.read().decode()
        is_json = response.headers.get_content_type() == "application/json"
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise ApiError(response.status, json.loads(text)["message"] if is_json else f"{path}: {text.strip()}")
        answer: Object = json.loads(text) if is_json else {}
        return answer

    def _connection(self) -> AbstractContextManager[HTTPSConnection]:
        return closing(self._connect())

    def _connect(self) -> HTTPSConnection:
        return HTTPSConnection(LOOPBACK, self._endpoint.port, context=self._tls, timeout=60)

    def _path_of(self, obj: Object) -> str:
        return f"{self._collection_of(obj)}/{obj['metadata']['name']}"

    def _collection_of(self, obj: Object) -> str:
        return self._collection(obj["apiVersion"], obj["kind"], obj["metadata"].get("namespace", "default"))

    def _collection(self, api_version: str, kind: str, namespace: str | None) -> str:
        root = f"/apis/{api_version}" if "/" in api_version else f"/api/{api_version}"
        if (api_version, kind) not in self._resources:
            served = self.request("GET", root)["resources"]
            self._resources |= {(api_version, each["kind"]): each for each in served if "/" not in each["name"]}
        resource = self._resources.get((api_version, kind))
        if resource is None:
            raise ApiError(HTTPStatus.NOT_FOUND, f"the server has no kind {kind} in {api_version}")
        scope = f"/namespaces/{namespace}" if namespace and resource["namespaced"] else ""
        return f"{root}{scope}/{resource['name']}"


class BusyApi(Api):
    """Keeps its connections open. It must not be left idle for minutes, as the server then closes them."""

    def __init__(self, endpoint: Endpoint, connections: int) -> None:
        super().__init__(endpoint)
        self._idle = SimpleQueue[HTTPSConnection]()
        for _ in range(connections):
            self._idle.put(self._connect())

    @contextmanager
    def _connection(self) -> Iterator[HTTPSConnection]:
        connection = self._idle.get()
        try:
            yield connection
        finally:
            self._idle.put(connection)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
