"""Small workloads, and a spec that places one."""

from tests.compiler.helpers import GPU

POD_SPEC = {"containers": [{"name": "main", "image": "trainer", "resources": {"limits": {GPU: 8}}}]}
TEMPLATE = {"metadata": {"labels": {"app": "a"}}, "spec": POD_SPEC}
ONCE = {"spec": POD_SPEC | {"restartPolicy": "Never"}}
REPLICAS = {"replicas": 3, "selector": {"matchLabels": {"app": "a"}}, "template": TEMPLATE}
POD = {"apiVersion": "v1", "kind": "Pod", "spec": POD_SPEC}
JOB = {"apiVersion": "batch/v1", "kind": "Job", "spec": {"parallelism": 3, "template": ONCE}}
CRON_JOB = JOB | {"kind": "CronJob", "spec": {"schedule": "0 2 * * *", "jobTemplate": {"spec": JOB["spec"]}}}
DEPLOYMENT = {"apiVersion": "apps/v1", "kind": "Deployment", "spec": REPLICAS}
IN_ORDER = {"apiVersion": "apps/v1", "kind": "StatefulSet", "spec": REPLICAS}
STATEFUL_SET = IN_ORDER | {"spec": REPLICAS | {"podManagementPolicy": "Parallel"}}
VOLCANO, KAI = {"volcano": {"version": "v1.15.1", "scheduler": {}}}, {"kai": {"version": "v0.17.0"}}
RACK, SPINE = ({"topology": "fabric", "required": level} for level in ("rack", "spine"))


def volcano_job(task=None, **spec):
    tasks = [{"name": "worker", "replicas": 6, "template": ONCE, **(task or {})}]
    return {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "spec": {"tasks": tasks, **spec}}


def spec_of(scheduler, manifest, **entry):
    node = {"count": 4, "allocatable": {"cpu": 96, "memory": "1Ti", GPU: 8}}
    return scheduler | {
        "nodes": {rack: node | {"labels": {"spine": "s1", "rack": rack}} for rack in ("r1", "r2")},
        "topologies": {"fabric": {"levels": ["spine", "rack"]}},
        "priorityClasses": {"high": {"value": 90}},
        "queues": {"team": {}},
        "workloads": {"a": {"manifest": manifest, "queue": "team", **entry}},
    }
