"""The kinds of object that gangplan knows by name, and what the catalogue says of each."""

from collections.abc import Mapping
from functools import cache

from gangplan.catalogue.kinds import Kind
from gangplan.catalogue.loading import PRODUCTS, product

GroupKind = tuple[str, str]
"""An API group and a kind. Both schedulers have a Queue and a PodGroup, so a kind alone would not do."""

ADMISSION_GROUP = "admissionregistration.k8s.io"
RBAC_GROUP = "rbac.authorization.k8s.io"


CONFIG_MAP = ("", "ConfigMap")
DEPLOYMENT = ("apps", "Deployment")
JOB = ("batch", "Job")
LIMIT_RANGE = ("", "LimitRange")
MUTATING_POLICY = (ADMISSION_GROUP, "MutatingAdmissionPolicy")
MUTATING_POLICY_BINDING = (ADMISSION_GROUP, "MutatingAdmissionPolicyBinding")
NODE = ("", "Node")
POD = ("", "Pod")
PRIORITY_CLASS = ("scheduling.k8s.io", "PriorityClass")
RESOURCE_QUOTA = ("", "ResourceQuota")
SECRET = ("", "Secret")
SERVICE = ("", "Service")
SERVICE_ACCOUNT = ("", "ServiceAccount")
VALIDATING_POLICY = (ADMISSION_GROUP, "ValidatingAdmissionPolicy")
VALIDATING_POLICY_BINDING = (ADMISSION_GROUP, "ValidatingAdmissionPolicyBinding")

_BLANK = Kind(api_version="")


@cache
def catalogued() -> Mapping[GroupKind, Kind]:
    return {
        (kind.group, name): kind
        for each in map(product, (*PRODUCTS, "kubernetes"))
        for name, kind in (*each.kinds.items(), *each.other_kinds.items())
    }


def facts_of(kind: GroupKind) -> Kind:
    """Blank for a kind that the catalogue does not have."""
    return catalogued().get(kind, _BLANK)


@cache
def is_of_a_product(group: str) -> bool:
    """Whether an API group belongs to a scheduler or an operator in the catalogue."""
    return any(group.endswith(product(name).crd_groups) for name in PRODUCTS)
