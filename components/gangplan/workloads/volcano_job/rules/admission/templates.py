"""The webhook runs Kubernetes' own validation on each pod template. These are its checks of containers and volumes."""

from collections.abc import Sequence

from gangplan.findings import did_you_mean, nearest
from gangplan.kube.field import Field
from gangplan.kube.names import is_dns_label, to_dns_label
from gangplan.rules.engine import FindingAt, Findings
from gangplan.workloads.volcano_job.rules.admission.repeats import repeats
from gangplan.workloads.volcano_job.view.jobs import named_tasks

_NATIVE = ("cpu", "memory", "ephemeral-storage")
_PORTS = range(1, 2**16)


def template_findings(spec: Field) -> Findings:
    for name, task in named_tasks(spec):
        pod = task["template"]["spec"]
        containers = [each for key in ("containers", "initContainers") for each in pod[key] if each.entries()]
        findings = [*_pod_findings(pod, containers), *_numa_findings(task["topologyPolicy"], containers)]
        for container in containers:
            findings += [*_container_findings(container, pod), *_resource_findings(container["resources"])]
        yield from (finding._replace(message=f"has, in task {name}, {finding.message}") for finding in findings)


def _lacks(owner: Field, key: str) -> bool:
    """Not if it is misspelt, which is a finding of its own."""
    return owner[key].raw in (None, "", []) and not nearest(key, owner.entries().keys() - {key}, cutoff=0.85)


def _pod_findings(pod: Field, containers: Sequence[Field]) -> Findings:
    if _lacks(pod, "containers"):
        yield FindingAt(pod["containers"], "no container", "add one under template.spec.containers")
    for kind, items in (("container", containers), ("volume", list(pod["volumes"]))):
        for name in repeats(each["name"] for each in items):
            yield FindingAt(name, f"two {kind}s named {name.text}", "rename one of them")
        for each in items:
            if _lacks(each, "name"):
                yield FindingAt(each, f"a {kind} with no name", "set name")
            elif (name := each["name"]).text and not is_dns_label(name.text):
                fix = f"rename it to {to_dns_label(name.text) or 'main'}"
                yield FindingAt(name, f"a {kind} named {name.text}, which is no DNS label", fix)


def _container_findings(container: Field, pod: Field) -> Findings:
    if _lacks(container, "image"):
        yield FindingAt(container, "a container with no image", "set image")
    volumes = [volume["name"].text for volume in pod["volumes"]]
    for name in (mount["name"] for mount in container["volumeMounts"]):
        if name.text not in volumes:
            fix = did_you_mean(name.text, volumes, "add it to the template's volumes")
            yield FindingAt(name, f"a mount of {name.text or 'nothing'}, which is not a volume of the pod", fix)
    for path in repeats(mount["mountPath"] for mount in container["volumeMounts"]):
        yield FindingAt(path, f"two mounts at {path.text}", "give each its own mountPath")
    for port in (each["containerPort"] for each in container["ports"]):
        if port.integer(0) not in _PORTS:
            yield FindingAt(port, "a containerPort that is no port", f"use a number from 1 to {_PORTS[-1]}")


def _resource_findings(resources: Field) -> Findings:
    requests, limits = resources["requests"], resources["limits"]
    for side in (requests, limits):
        for name, amount in side.resources.items():
            if "/" not in name and name not in _NATIVE and not name.startswith("hugepages-"):
                fix = did_you_mean(name, _NATIVE, "use a name with a domain, such as nvidia.com/gpu")
                yield FindingAt(side[name], f"the resource {name}, which Kubernetes does not have", fix)
            elif amount < 0:
                yield FindingAt(side[name], f"a negative amount of {name}", "use 0 or more")
            elif _is_extended(name) and amount != int(amount):
                yield FindingAt(
                    side[name], f"{side[name].text} of {name}, which cannot be divided", "use a whole number"
                )
    most = limits.resources
    for name, amount in requests.resources.items():
        asked = f"a request of {requests[name].text} {name}"
        if _is_extended(name) or name.startswith("hugepages-"):
            if not limits[name] or most.get(name, amount) != amount:
                yield FindingAt(requests[name], f"{asked} without an equal limit", "set its limit to the same amount")
        elif amount > most.get(name, amount):
            message = f"{asked}, above its limit of {limits[name].text}"
            yield FindingAt(requests[name], message, "lower the request, or raise the limit")


def _is_extended(name: str) -> bool:
    return "/" in name and "kubernetes.io/" not in name


def _numa_findings(policy: Field, containers: Sequence[Field]) -> Findings:
    for container in containers if policy.text not in ("", "none") else ():
        amounts = container["resources"]["requests"].resources or container["resources"]["limits"].resources
        if not (cpus := amounts.get("cpu")) or cpus != int(cpus):
            message = f"topologyPolicy {policy.text} and a container that requests no whole number of CPUs"
            yield FindingAt(container["resources"], message, "request whole CPUs in every container")
