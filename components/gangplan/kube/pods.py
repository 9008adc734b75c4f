"""What a pod asks for, counted as a scheduler counts it."""

from collections.abc import Callable

from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources, total


def requests_of(container: Field) -> Resources:
    """A limit stands in for a missing request, as it does on a real pod."""
    return container["resources"]["limits"].resources | container["resources"]["requests"].resources


def written_requests(container: Field) -> Resources:
    """As an operator sees them in a template, before a limit has stood in."""
    return container["resources"]["requests"].resources


def pod_requests(
    pod_spec: Field, *, knows_sidecars: bool = True, read: Callable[[Field], Resources] = requests_of
) -> Resources:
    """Sidecars run beside the containers, and other init containers one by one before them."""
    sidecars: Resources = {}
    phases = []
    for container in pod_spec["initContainers"]:
        phases.append(total([sidecars, read(container)]))
        if knows_sidecars and container["restartPolicy"].text == "Always":
            sidecars = phases[-1]
    phases.append(total([sidecars, *map(read, pod_spec["containers"])]))
    peak = {name: max(phase[name] for phase in phases if name in phase) for name in total(phases)}
    return total([peak, pod_spec["overhead"].resources])


def container_requests(pod_spec: Field) -> Resources:
    """Without init containers and overhead, which some operators do not count."""
    return total(map(requests_of, pod_spec["containers"]))
