"""A world as Kubernetes objects, with the status that each has in a running cluster."""

import yaml

from tests.conformance.busy.world import NODE, PRIORITIES
from tests.conformance.workloads import GPU
from tests.harness.stand_ins import VOLCANO_QUEUE, fake_node
from tests.harness.testbed import KAI_POD_GROUP, VOLCANO_POD_GROUP, priority_class

CONF_KEY = "volcano-scheduler.conf"
STARTED = "2020-01-01T00:00:00Z"
_TAINT = {"key": "example.com/reserved", "value": "true", "effect": "NoSchedule"}


def manifests(world):
    """In the order in which they can be created."""
    dialect = DIALECTS[world.scheduler](world)
    return [
        *map(_priority_class, PRIORITIES),
        *map(_node, world.nodes),
        *dialect.settings(),
        *map(dialect.queue, world.queues.values()),
        *(_resource_quota(namespace, gpus) for namespace, gpus in world.gpu_quotas.items()),
        *(obj for job in world.jobs for obj in dialect.job(job)),
    ]


def _object(api_version, kind, name, metadata=None, **body):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **body}


def _set(**values):
    return {key: value for key, value in values.items() if value}


def _amounts(gpus, cpus, gibs):
    return {"cpu": str(cpus), "memory": f"{gibs}Gi"} | ({GPU: str(gpus)} if gpus else {})


def _priority_class(name):
    return priority_class(name, PRIORITIES[name]) | ({"preemptionPolicy": "Never"} if name == "polite" else {})


def _node(node):
    spec = _set(unschedulable=node.cordoned, taints=[_TAINT] * node.tainted)
    return fake_node(node.name, {"rack": node.rack, "model": node.model}, _amounts(**NODE)) | {"spec": spec}


def _resource_quota(namespace, gpus):
    return _object(
        "v1", "ResourceQuota", "gpus", {"namespace": namespace}, spec={"hard": {f"requests.{GPU}": str(gpus)}}
    )


def _only_on(nodes):
    term = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": nodes}]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}}


class Dialect:
    def __init__(self, world):
        self.world = world

    def job(self, job):
        if job.owner:
            return [self._owner(job)]
        pods = [self._pod(job, index) for index in range(job.pods)]
        return [self.pod_group(job), *pods] if job.queue else pods

    def _pod(self, job, index):
        metadata = {"namespace": job.namespace, **(self.joining(job) if job.queue else {})}
        spec, phase = self._pod_spec(job), "Pending"
        if index < len(job.nodes):
            spec["nodeName"], phase = job.nodes[index], job.phase
        return _object("v1", "Pod", f"{job.name}-{index}", metadata, spec=spec, status={"phase": phase})

    def _pod_spec(self, job):
        amounts = _amounts(job.gpus, job.cpus, job.gibs)
        return {
            "schedulerName": self.scheduler_name if job.queue else "default-scheduler",
            "priorityClassName": job.priority,
            "priority": PRIORITIES[job.priority],
            "preemptionPolicy": "Never" if job.priority == "polite" else "PreemptLowerPriority",
            "terminationGracePeriodSeconds": 0,  # there is no kubelet to wait for
            "containers": [{"name": "main", "image": "none", "resources": {"requests": amounts, "limits": amounts}}],
            **_set(
                nodeSelector=_set(model=job.model),
                affinity=job.only_on and _only_on(job.only_on),
                tolerations=[_TAINT] * job.tolerates,
                schedulingGates=[{"name": "example.com/approval"}] * job.gated,
            ),
        }

    def _owner(self, job):
        marks = self.marks(job)
        labels = {"app": job.name, **marks.get("labels", {})}
        template = {"metadata": marks | {"labels": labels}, "spec": self._pod_spec(job)}
        metadata = {"namespace": job.namespace, **marks}
        if job.owner == "Deployment":
            spec = {"replicas": job.pods, "selector": {"matchLabels": {"app": job.name}}, "template": template}
            return _object("apps/v1", "Deployment", job.name, metadata, spec=spec)
        template["spec"]["restartPolicy"] = "Never"
        if job.owner == "Job":
            spec = {"parallelism": job.pods, "completions": job.pods, "suspend": job.suspended, "template": template}
            return _object("batch/v1", "Job", job.name, metadata, spec=spec)
        least = job.minimum or job.pods
        spec = {
            "schedulerName": "volcano",
            "queue": job.queue,
            "priorityClassName": job.priority,
            "minAvailable": least,
            "tasks": [{"name": "worker", "replicas": job.pods, "minAvailable": least, "template": template}],
            **self.placement(job),
        }
        return _object("batch.volcano.sh/v1alpha1", "Job", job.name, {"namespace": job.namespace}, spec=spec)


class Volcano(Dialect):
    scheduler_name = "volcano"

    def settings(self):
        conf = {"actions": self.world.actions, "tiers": [{"plugins": tier} for tier in self.world.tiers]}
        data = {CONF_KEY: yaml.safe_dump(conf)}
        yield _object("v1", "ConfigMap", "volcano-scheduler-configmap", {"namespace": "volcano-system"}, data=data)
        for name, spec in (("root", {"reclaimable": False}), ("default", {"parent": "root", "reclaimable": True})):
            yield self._queue(name, {"weight": 1, **spec})
        for rack in sorted({node.rack for node in self.world.nodes}):
            members = [{"type": "Node", "selector": {"labelMatch": {"matchLabels": {"rack": rack}}}}]
            spec = {"tier": 1, "tierName": "rack", "members": members}
            yield _object("topology.volcano.sh/v1alpha1", "HyperNode", rack, spec=spec)

    def queue(self, queue):
        deserved, limit, guarantee = (
            None if gpus is None else {GPU: str(gpus)} for gpus in (queue.deserved, queue.limit, queue.guarantee)
        )
        shares = _set(deserved=deserved, capability=limit, guarantee=_set(resource=guarantee))
        spec = {"parent": queue.parent or "root", "weight": queue.weight, "reclaimable": True, **shares, **queue.spec}
        return self._queue(queue.name, spec, "Closed" if queue.closed else "Open")

    def _queue(self, name, spec, state="Open"):
        return _object(*VOLCANO_QUEUE, name, spec=spec, status={"state": state})

    def pod_group(self, job):
        least = job.minimum or job.pods
        spec = {
            "queue": job.queue,
            "priorityClassName": job.priority,
            "minMember": least,
            "minResources": _amounts(job.gpus * least, job.cpus * least, job.gibs * least),
            **self.placement(job),
        }
        phase = {"Running": "Running", "Succeeded": "Completed"}[job.phase] if job.nodes else "Pending"
        return _object(*VOLCANO_POD_GROUP, job.name, {"namespace": job.namespace}, spec=spec, status={"phase": phase})

    def placement(self, job):
        return {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}} if job.in_rack else {}

    def joining(self, job):
        opt_out = {"volcano.sh/preemptable": "false"} if job.opts_out else {}
        return {"annotations": {"scheduling.k8s.io/group-name": job.name, **opt_out}}

    def marks(self, job):
        least = {"scheduling.volcano.sh/group-min-member": str(job.minimum or job.pods)}
        return {"annotations": {"scheduling.volcano.sh/queue-name": job.queue, **least}}


class Kai(Dialect):
    scheduler_name = "kai-scheduler"

    def settings(self):
        yield _object("kai.scheduler/v1alpha1", "Topology", "fabric", spec={"levels": [{"nodeLabel": "rack"}]})

    def queue(self, queue):
        unbounded = {"quota": -1, "limit": -1, "overQuotaWeight": 1}
        limit = -1 if queue.limit is None else queue.limit
        gpu = {"quota": queue.deserved or 0, "limit": limit, "overQuotaWeight": queue.weight}
        resources = {"cpu": unbounded, "memory": unbounded, "gpu": gpu}
        spec = {"resources": resources, **_set(parentQueue=queue.parent), **queue.spec}
        return _object("scheduling.run.ai/v2", "Queue", queue.name, spec=spec)

    def pod_group(self, job):
        placement = {"topology": "fabric", "requiredTopologyLevel": "rack"} if job.in_rack else None
        spec = {
            "queue": job.queue,
            "priorityClassName": job.priority,
            "minMember": job.minimum or job.pods,
            **_set(topologyConstraint=placement, preemptibility=job.opts_out and "non-preemptible"),
        }
        started = {"annotations": {"kai.scheduler/last-start-timestamp": STARTED}} if job.nodes else {}
        return _object(*KAI_POD_GROUP, job.name, {"namespace": job.namespace, **started}, spec=spec)

    def joining(self, job):
        return {"annotations": {"pod-group-name": job.name}}

    def marks(self, job):
        placement = {"kai.scheduler/topology": "fabric", "kai.scheduler/topology-required-placement": "rack"}
        least = {"kai.scheduler/batch-min-member": str(job.minimum or job.pods)} if job.owner == "Job" else {}
        labels = {"kai.scheduler/queue": job.queue, "priorityClassName": job.priority}
        return {"labels": labels, **_set(annotations=least | (placement if job.in_rack else {}))}


DIALECTS = {"volcano": Volcano, "kai": Kai}
