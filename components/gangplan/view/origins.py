"""Who made an object, as far as the object shows."""

from gangplan.catalogue import product
from gangplan.kube.field import Field, Resource
from gangplan.registry import SCHEDULERS
from gangplan.view.scheduler import SchedulerView

_HOOK_KEYS = ("helm.sh/hook", "argocd.argoproj.io/hook")


def is_from_server(resource: Resource) -> bool:
    """Whether it was read from a cluster, rather than written to be applied."""
    return resource.metadata.has_any("uid", "resourceVersion", "creationTimestamp")


def is_made_by_a_controller(resource: Resource) -> bool:
    is_discovered = any(each.is_discovered(resource) for each in SchedulerView.registered().values())
    return is_discovered or any(resource.metadata["ownerReferences"])


def is_built_in_priority_class(resource: Resource) -> bool:
    """A scheduler's have ordinary names, so one of those counts only as a cluster shows it."""
    own = (resource.name, resource["value"].value)
    is_a_schedulers = any(own in product(name).priority_classes.items() for name in SCHEDULERS)
    return (is_a_schedulers and is_from_server(resource)) or resource.name in product("kubernetes").priority_classes


def hook_of(resource: Resource) -> Field | None:
    """The annotation that makes it a hook of Helm or Argo CD."""
    return next((resource.annotations[key] for key in _HOOK_KEYS if resource.annotations[key].text), None)
