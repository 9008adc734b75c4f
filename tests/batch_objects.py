"""CronJobs, JobFlows, SparkApplications and Workflows, and short ways to ask about them."""

import yaml

from tests.check.running import report_of
from tests.explain.asking import explained

GPU = "nvidia.com/gpu"
NODE = {
    "apiVersion": "v1",
    "kind": "Node",
    "metadata": {"name": "gpu-1"},
    "status": {"allocatable": {"cpu": "64", "memory": "512Gi", "pods": "110", GPU: "8"}},
}


def stream(*objects):
    return yaml.safe_dump_all(objects, sort_keys=False)


def findings(*objects, flags=()):
    """By rule, the message and the fix."""
    found = report_of("-", *flags, input=stream(*objects))["findings"]
    return {each["rule"]: f"{each['message']}; {each['fix']}" for each in found}


def unchecked(*objects):
    return [each["why"] for each in report_of("-", input=stream(*objects))["unchecked"]]


def workload(*objects, flags=()):
    """The only one, on one node of 8 GPUs."""
    [found] = explained(stream(NODE, *objects), *flags)["workloads"]
    return found


def pod(scheduler=None, gpus=1, **metadata):
    container = {"name": "main", "image": "app", "resources": {"limits": {GPU: gpus}}}
    return {"metadata": metadata, "spec": {"containers": [container], "schedulerName": scheduler}}


def pod_group(name, size):
    spec = {"minMember": size}
    return {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup", "metadata": {"name": name}, "spec": spec}


def cron_job(template, metadata=(), job_metadata=(), parallelism=4):
    job = {"metadata": dict(job_metadata), "spec": {"parallelism": parallelism, "template": template}}
    head = {"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "nightly", **dict(metadata)}}
    return head | {"spec": {"schedule": "0 2 * * *", "jobTemplate": job}}


def job_spec(replicas=2, gpus=1, **spec):
    return {"tasks": [{"name": "worker", "replicas": replicas, "template": pod(gpus=gpus)}], **spec}


def volcano_cron_job(spec, name="nightly", schedule="0 2 * * *", **metadata):
    head = {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "CronJob", "metadata": {"name": name, **metadata}}
    return head | {"spec": {"schedule": schedule, "jobTemplate": {"spec": spec}}}


def job_template(name, spec, **metadata):
    head = {"apiVersion": "flow.volcano.sh/v1alpha1", "kind": "JobTemplate"}
    return head | {"metadata": {"name": name, **metadata}, "spec": spec}


def job_flow(*steps, name="pipeline", **metadata):
    flows = [{"name": step} if isinstance(step, str) else step for step in steps]
    head = {"apiVersion": "flow.volcano.sh/v1alpha1", "kind": "JobFlow"}
    return head | {"metadata": {"name": name, **metadata}, "spec": {"flows": flows}}


def spark_application(metadata=(), **spec):
    head = {"apiVersion": "sparkoperator.k8s.io/v1beta2", "kind": "SparkApplication"}
    return head | {"metadata": {"name": "rollup", **dict(metadata)}, "spec": spec}


def step(name, gpus=1, **template):
    return {"name": name, "container": {"image": "app", "resources": {"limits": {GPU: gpus}}}, **template}


def workflow(*templates, metadata=(), **spec):
    """It runs the templates one after the other."""
    main = {"name": "main", "steps": [[{"name": each["name"], "template": each["name"]}] for each in templates]}
    head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": {"name": "prep", **dict(metadata)}}
    return head | {"spec": {"entrypoint": "main", "templates": [main, *templates], **spec}}
