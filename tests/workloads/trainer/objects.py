"""Small TrainJobs and runtimes."""

from tests.workloads.jobset.objects import job

API = "trainer.kubeflow.org/v1alpha1"
GANG = {"podGroupPolicy": {"volcano": {}}}


def trainer(scheduler, name="node", **entry):
    entry = job(name, scheduler, gpus=1, **entry)
    entry["template"]["metadata"]["labels"] = {"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}
    return entry


def runtime(*jobs, kind="ClusterTrainingRuntime", on_job_set=None, **spec):
    template = {"metadata": on_job_set or {}, "spec": {"replicatedJobs": list(jobs)}}
    spec = {"mlPolicy": {"numNodes": 2}, "template": template, **spec}
    return {"apiVersion": API, "kind": kind, "metadata": {"name": "torch"}, "spec": spec}


def train_job(metadata=None, patch=None, **spec):
    patches = {"runtimePatches": [{"manager": "example.com/me", "trainingRuntimeSpec": {"template": patch}}]}
    spec = {"runtimeRef": {"name": "torch"}, **(patches if patch else {}), **spec}
    return {"apiVersion": API, "kind": "TrainJob", "metadata": {"name": "train", **(metadata or {})}, "spec": spec}


def pod_patch(name="node", **spec):
    return {"spec": {"replicatedJobs": [{"name": name, "template": {"spec": {"template": {"spec": spec}}}}]}}
