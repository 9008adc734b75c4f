"""Puts the CRDs of an upstream release on a server, in place of those of the project's other releases."""

import functools

import yaml

from tests.harness import upstream
from tests.harness.api import Api, ApiError, Object
from tests.harness.waiting import wait_until

PROJECT_LABEL = "test-harness/project"


@functools.cache
def load(release: upstream.Release) -> list[Object]:
    crds = [yaml.load(file.read_text(), yaml.CSafeLoader) for file in upstream.crd_files(release)]
    for crd in crds:
        crd["metadata"].setdefault("labels", {})[PROJECT_LABEL] = release.project
    return crds


def install(api: Api, release: upstream.Release) -> None:
    # Nothing tells when an updated schema takes effect, so the old CRDs go first, and their objects with them.
    remove(api, release.project)
    for crd in load(release):
        api.create(crd)
    wait_until(lambda: all(_is_served(api, crd) for crd in load(release)), f"the CRDs of {release} are served")


def remove(api: Api, project: str) -> None:
    path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
    selector = {"labelSelector": f"{PROJECT_LABEL}={project}"}
    for crd in api.request("GET", path, query=selector)["items"]:  # deleting the collection would keep their objects
        api.request("DELETE", f"{path}/{crd['metadata']['name']}")
    wait_until(lambda: not api.request("GET", path, query=selector)["items"], f"the CRDs of {project} are gone")


def _is_served(api: Api, crd: Object) -> bool:
    spec = crd["spec"]
    try:
        for version in spec["versions"]:
            if version["served"]:
                api.list_objects(f"{spec['group']}/{version['name']}", spec["names"]["kind"])
    except ApiError:
        return False
    return True
