"""What shows a file to be about a product or a kind of workload, gathered from all that are registered."""

import io
import re

from gangplan.catalogue.loading import PRODUCTS, product
from gangplan.kube.kinds import GroupKind
from gangplan.view.workload_kind import workload_kinds

_SIGNS = {name: product(name).signs for name in PRODUCTS}
_WORDS = {name: signs.words for name, signs in _SIGNS.items()} | {
    "kubernetes": ("scheduling.k8s.io/", "allocatable"),
    "gangplan": ("gangplan/", "extends:", "- plugins:"),
}


def _all(field: str) -> list[str]:
    return [each for signs in _SIGNS.values() for each in getattr(signs, field)]


API_GROUPS = _all("api_groups")
CONF_KEYS = _all("conf_keys")
EXPANDED_FIELDS = _all("expanded_fields")
SCHEDULING_KEYS = _all("keys")
WORKLOAD_CHARTS = _all("workload_charts")
PRODUCTS_BY_CHART = {signs.chart: name for name, signs in _SIGNS.items() if signs.chart}
ANNOTATION = re.compile("|".join(_all("annotations")))
CONF_FILE = re.compile("|".join(_all("conf_files")))
DEPLOYMENT = re.compile("|".join([*_all("deployments"), "scheduler"]))


def subjects_in(data: bytes) -> frozenset[str]:
    """The products that it mentions, and the homes of the custom workloads that it may hold."""
    data = b"\n".join(set(io.BytesIO(data)))  # each line once: a dump repeats nearly all of them
    lower = data.lower()
    products = (name for name, words in _WORDS.items() if any(word.encode() in lower for word in words))
    kinds = custom_workloads().items()
    homes = (home for (group, kind), home in kinds if f"{group}/".encode() in data and kind.encode() in data)
    return frozenset({*products, *homes})


def custom_workloads() -> dict[GroupKind, str]:
    """Each with its home. Kubernetes' own kinds are everywhere, and show nothing."""
    return {(group, kind): each.name for (group, kind), each in workload_kinds().items() if "." in group}
