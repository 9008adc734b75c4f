"""What the operator writes in a PodGroup's minResources, and what that leaves out."""

from collections.abc import Iterator, Sequence

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, parse_quantity, parse_resources, times, total
from gangplan.view.assembled import Assembled
from gangplan.view.workload import Role
from gangplan.workloads.spark.view.pods import DRIVER, EXECUTOR, executors, overhead_factor, size_in_bytes


def reserved_by_operator(application: Resource) -> Resources:
    """The operator reads only the fields, and takes Spark's sizes for Kubernetes' quantities."""
    spec = application["spec"]
    if stated := spec["batchSchedulerOptions"]["resources"].resources:
        return stated
    counts = {DRIVER: int(spec["mode"].text != "client"), EXECUTOR: _counted_executors(spec)}
    return total(times(_as_quantities(spec, name), count) for name, count in counts.items() if count)


def uncounted(application: Resource, roles: Sequence[Role]) -> Iterator[tuple[str, Field]]:
    """What makes the pods more or larger than the operator takes them to be, each in words."""
    spec = application["spec"]
    for role in roles:
        own = spec[role.name]
        for size in (own["memory"], own["memoryOverhead"]):
            if (parse_quantity(size.text) or 0) * 2 < size_in_bytes(size):
                yield f"the {role.name}'s {size.path[-1]} of {size.text}", size
        if not role.count:
            continue
        settings = filter(None, (spec["sparkConf"][key] for key in _unread_keys(spec, role)))
        yield from ((f"sparkConf's {each.path[-1]}", each) for each in settings)
        is_sized = own["memoryOverhead"] or spec["sparkConf"][f"spark.{role.name}.memoryOverhead"]
        if not is_sized and parse_quantity((factor := overhead_factor(spec, role.name)).text):
            yield f"the memoryOverheadFactor of {factor.text}", factor


def _unread_keys(spec: Field, role: Role) -> Iterator[str]:
    own = spec[role.name]
    yield from (f"spark.{role.name}.{key}" for key in ("memory", "memoryOverhead") if not own[key])
    if not own.has_any("cores", "coreRequest", "coreLimit"):
        yield from (f"spark.{role.name}.cores", f"spark.kubernetes.{role.name}.request.cores")
    if role.name == EXECUTOR and role.count > _counted_executors(spec):
        counts = ("executor.instances", "dynamicAllocation.initialExecutors", "dynamicAllocation.minExecutors")
        yield from (f"spark.{key}" for key in counts)


def _counted_executors(spec: Field) -> int:
    return executors(spec, Assembled(spec, {}))


def _as_quantities(spec: Field, role: str) -> Resources:
    own = spec[role]
    cores = own["cores"].text or ("" if spec["sparkConf"][f"spark.{role}.cores"] else "1")  # from its webhook
    requested = own["coreRequest"].text if role == EXECUTOR else ""
    amounts = parse_resources({"cpu": requested or cores or own["coreLimit"].text, "memory": own["memory"].text})
    overhead = {"memory": own["memoryOverhead"].text} if "memory" in amounts else {}
    return total([amounts, parse_resources(overhead)])
