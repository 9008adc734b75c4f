"""Small Ray manifests for tests to build on."""


def pod(image="ray:2", **limits):
    return {"spec": {"containers": [{"name": "ray", "image": image, "resources": {"limits": {"cpu": 1, **limits}}}]}}


def ray_cluster(groups=("workers",), image="ray:2", gpus=0, **sizes):
    limits = {"nvidia.com/gpu": gpus} if gpus else {}
    workers = [{"groupName": name, "replicas": 2, **sizes, "template": pod(image, **limits)} for name in groups]
    spec = {"headGroupSpec": {"template": pod(image)}, "workerGroupSpecs": workers}
    return {"apiVersion": "ray.io/v1", "kind": "RayCluster", "spec": spec}


def ray_job(**settings):
    spec = {"entrypoint": "python train.py", "rayClusterSpec": ray_cluster()["spec"], **settings}
    return {"apiVersion": "ray.io/v1", "kind": "RayJob", "spec": spec}
