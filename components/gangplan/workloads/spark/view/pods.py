"""The pods that Spark and the operator's webhook make of an application's fields."""

import re
from collections.abc import Mapping
from decimal import Decimal

from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_integer
from gangplan.kube.quantity import format_resources, parse_quantity
from gangplan.view.assembled import Assembled, merged, merged_metadata
from gangplan.view.workload import Role, first_set

DRIVER, EXECUTOR = "driver", "executor"

_MEBIBYTE = 2**20
_LEAST_OVERHEAD = 384 * _MEBIBYTE
_SIZE = re.compile(r"(\d+)(?:(b)|([kmgtp])[bi]?)?", re.IGNORECASE)
_CONTAINER_NAMES = ("spark-kubernetes-driver", "spark-kubernetes-executor", "executor")


def spark_roles(application: Resource) -> tuple[Role, ...]:
    """In client mode, the driver is no pod of the operator's making."""
    spec = application["spec"]
    counts = {} if "client" in spec["mode"].text else {DRIVER: 1}
    counts[EXECUTOR] = executors(spec, spec["sparkConf"])
    return tuple(
        Role(name, _template(application, name), count, {"spark-role": name}) for name, count in counts.items()
    )


def has_dynamic_allocation(application: Resource) -> bool:
    return _is_dynamic(application["spec"], application["spec"]["sparkConf"])


def _is_dynamic(spec: Field, conf: Field) -> bool:
    return spec["dynamicAllocation"]["enabled"].boolean(False) or conf["spark.dynamicAllocation.enabled"].text == "true"


def executors(spec: Field, conf: Field) -> int:
    """`conf` is empty for the operator's own count."""
    dynamic, written = spec["dynamicAllocation"], spec[EXECUTOR]["instances"]
    asked = parse_integer((written or conf["spark.executor.instances"]).text)
    if not (written or spec["sparkConf"]["spark.executor.instances"] or dynamic["enabled"].boolean(False)):
        asked = 1  # from the operator's webhook
    if not _is_dynamic(spec, conf):
        return 2 if asked is None else max(asked, 0)
    bounds = (dynamic[key] or conf[f"spark.dynamicAllocation.{key}"] for key in ("initialExecutors", "minExecutors"))
    return max(0, asked or 0, *(parse_integer(each.text) or 0 for each in bounds))


def _template(application: Resource, role: str) -> Field:
    spec = application["spec"]
    own, conf = spec[role], spec["sparkConf"]
    written = own["template"]["spec"]
    in_conf = {part: _under(conf, f"spark.kubernetes.{role}.{part[:-1]}.") for part in ("labels", "annotations")}
    copied = Assembled(application.metadata, {"labels": application.labels})
    metadata = merged_metadata(own["template"]["metadata"], Assembled(conf, in_conf), copied, own)
    names = [spec["batchScheduler"] or own["schedulerName"], conf[f"spark.kubernetes.{role}.scheduler.name"]]
    names += [conf["spark.kubernetes.scheduler.name"], written["schedulerName"]]
    selectors = [_under(conf, f"spark.kubernetes.{prefix}node.selector.") for prefix in ("", f"{role}.")]
    containers = list(written["containers"])
    main = next((each for each in containers if each["name"].text in _CONTAINER_NAMES), written["containers"][0])
    others = [each for each in containers if each.path != main.path]
    parts = {
        "schedulerName": first_set(names, own["schedulerName"]),
        "priorityClassName": own["priorityClassName"] or written["priorityClassName"],
        "affinity": own["affinity"] or written["affinity"],
        "nodeSelector": merged(written["nodeSelector"], *selectors, spec["nodeSelector"], own["nodeSelector"]),
        "tolerations": Assembled(own["tolerations"], [*written["tolerations"], *own["tolerations"]]),
        "volumes": Assembled(spec["volumes"], [*written["volumes"], *spec["volumes"]]),
        "initContainers": Assembled(own["initContainers"], [*written["initContainers"], *own["initContainers"]]),
        "containers": Assembled(own, [_container(spec, role, main), *others, *own["sidecars"]]),
    }
    return Assembled(own, {"metadata": metadata, "spec": Assembled(own, written.entries() | parts)})


def _container(spec: Field, role: str, written: Field) -> Field:
    own, conf = spec[role], spec["sparkConf"]
    asked = [own["coreRequest"], conf[f"spark.kubernetes.{role}.request.cores"], own["cores"]]
    cores = parse_quantity(first_set(asked, conf[f"spark.{role}.cores"]).text) or Decimal(1)
    computed = format_resources({"cpu": cores, "memory": _memory(spec, role)})
    requests = merged(written["resources"]["requests"], Field(own.resource, own.path, computed))
    gpus = Assembled(own["gpu"], _gpus(own["gpu"], conf, role))
    limits = merged(written["resources"]["limits"], gpus)
    return Assembled(own, written.entries() | {"resources": Assembled(own, {"requests": requests, "limits": limits})})


def _gpus(gpu: Field, conf: Field, role: str) -> Mapping[str, Field]:
    if gpu["name"].text:
        return {gpu["name"].text: gpu["quantity"]}
    vendor = conf[f"spark.{role}.resource.gpu.vendor"].text
    return {f"{vendor}/gpu": conf[f"spark.{role}.resource.gpu.amount"]} if vendor else {}


def _memory(spec: Field, role: str) -> Decimal:
    own, conf = spec[role], spec["sparkConf"]
    heap = size_in_bytes(own["memory"] or conf[f"spark.{role}.memory"]) or 1024 * _MEBIBYTE
    factor = parse_quantity(overhead_factor(spec, role).text)
    if factor is None:
        factor = Decimal("0.4" if spec["type"].text in ("Python", "R") else "0.1")
    stated = own["memoryOverhead"] or conf[f"spark.{role}.memoryOverhead"]
    size = heap + (size_in_bytes(stated) if stated else max(int(heap * factor), _LEAST_OVERHEAD))
    if role == EXECUTOR and spec["type"].text == "Python":
        size += size_in_bytes(conf["spark.executor.pyspark.memory"])
    if role == EXECUTOR and conf["spark.memory.offHeap.enabled"].text == "true":
        size += size_in_bytes(conf["spark.memory.offHeap.size"], unit=1)
    return Decimal(size // _MEBIBYTE * _MEBIBYTE)


def overhead_factor(spec: Field, role: str) -> Field:
    """The operator passes the field before sparkConf, so the latter wins."""
    in_conf = (spec["sparkConf"][f"spark.{each}.memoryOverheadFactor"] for each in (role, "kubernetes"))
    return first_set(in_conf, spec["memoryOverheadFactor"])


def size_in_bytes(size: Field, unit: int = _MEBIBYTE) -> int:
    """As the JVM writes sizes: `512m` is 512 MiB."""
    if not (match := _SIZE.fullmatch(size.text.strip())):
        return 0
    letter = (match[2] or match[3] or "").lower()
    return int(match[1]) * (1 << 10 * "bkmgtp".index(letter) if letter else unit)


def _under(conf: Field, prefix: str) -> Field:
    entries = conf.entries().items()
    return Assembled(conf, {key.removeprefix(prefix): value for key, value in entries if key.startswith(prefix)})
