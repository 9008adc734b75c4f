"""Kubeflow's jobs, from a few words each."""

from tests.conformance.workloads import GPU

KINDS = {
    "PyTorchJob": ("pytorch", "pytorch"),
    "TFJob": ("tf", "tensorflow"),
    "XGBoostJob": ("xgb", "xgboost"),
    "JAXJob": ("jax", "jax"),
    "PaddleJob": ("paddle", "paddle"),
    "MPIJob": ("mpi", "mpi"),
}
RESOURCES = {
    "bare": [{}],
    "limits": [{"limits": {"cpu": "2", GPU: "8"}}],
    "requests": [{"requests": {"cpu": "250m", "memory": "500M"}}],
    "mixed": [{"requests": {"cpu": "1"}, "limits": {"cpu": "4", GPU: "2"}}],
    "sidecar": [{"limits": {"cpu": "1", GPU: "1"}}, {"requests": {"cpu": "100m"}}],
}


def job(kind, roles, *, name="train", version="v1", scheduler=None, policy=None, labels=None, annotations=None, **spec):
    """A role is its replicas, or has any of replicas, pods, container, scheduler, priority, labels and annotations."""
    prefix, container = KINDS[kind]

    def replica_spec(role):
        role = role if isinstance(role, dict) else {"replicas": role}
        containers = [
            {"name": "other" if index else role.get("container", container), "image": "none", "resources": each}
            for index, each in enumerate(RESOURCES[role.get("pods", "limits")])
        ]
        pod = _set(schedulerName=role.get("scheduler", scheduler), priorityClassName=role.get("priority"))
        metadata = _set(labels=role.get("labels"), annotations=role.get("annotations"))
        template = {"metadata": metadata, "spec": {**pod, "containers": containers}}
        return _set(replicas=role.get("replicas"), template=template)

    spec |= {f"{prefix}ReplicaSpecs": {role: replica_spec(each) for role, each in roles.items()}}
    return {
        "apiVersion": f"kubeflow.org/{version}",
        "kind": kind,
        "metadata": _set(name=name, labels=labels, annotations=annotations),
        "spec": spec | ({"runPolicy": {"schedulingPolicy": policy}} if policy else {}),
    }


def _set(**fields):
    return {key: value for key, value in fields.items() if value is not None}
