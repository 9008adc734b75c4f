"""The CRDs and samples of upstream releases, which are read where they are and never copied into the project.

They come from the folder $GANGPLAN_UPSTREAM (`crds/<project>-<version>/` and `samples/<project>/`). What that
folder lacks is downloaded from the release's tag into the tool cache.
"""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from tests.harness import tools
from tests.harness.errors import UnavailableError

DOWNLOAD_ROOT = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Release:
    project: str
    version: str

    def __str__(self) -> str:
        return f"{self.project}-{self.version}"


VOLCANO = tuple(Release("volcano", version) for version in ("v1.12.4", "v1.13.3", "v1.14.4", "v1.15.1"))
KAI = tuple(Release("kai", version) for version in ("v0.13.4", "v0.15.3", "v0.17.0"))
KUBERAY = (Release("kuberay", "v1.7.0"),)
NEWEST = (VOLCANO[-1], KAI[-1], KUBERAY[-1])
# A test that needs one of these asks for its CRDs.
JOBSET = Release("jobset", "v0.12.0")
LWS = Release("lws", "v0.10.0")
MPI_OPERATOR = Release("mpi-operator", "v0.8.0")
SPARK_OPERATOR = Release("spark-operator", "v2.5.2")
TRAINER = Release("trainer", "v2.3.0")
TRAINING_OPERATOR = Release("training-operator", "v1.9.4")

_REPOSITORIES = {
    "volcano": "volcano-sh/volcano",
    "kai": "kai-scheduler/KAI-Scheduler",
    "kuberay": "ray-project/kuberay",
    "jobset": "kubernetes-sigs/jobset",
    "lws": "kubernetes-sigs/lws",
    "mpi-operator": "kubeflow/mpi-operator",
    "spark-operator": "kubeflow/spark-operator",
    "trainer": "kubeflow/trainer",
    "training-operator": "kubeflow/trainer",
}

_CRDS = {
    "volcano": [
        "config/crd/volcano/bases/batch.volcano.sh_jobs.yaml",
        "config/crd/volcano/bases/nodeinfo.volcano.sh_numatopologies.yaml",
        "config/crd/volcano/bases/scheduling.volcano.sh_podgroups.yaml",
        "config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml",
        "config/crd/volcano/bases/topology.volcano.sh_hypernodes.yaml",
    ],
    "kai": [
        "deployments/kai-scheduler/crds/kai.scheduler_schedulingshards.yaml",
        "deployments/kai-scheduler/crds/kai.scheduler_topologies.yaml",
        "deployments/kai-scheduler/crds/scheduling.run.ai_bindrequests.yaml",
        "deployments/kai-scheduler/crds/scheduling.run.ai_podgroups.yaml",
        "deployments/kai-scheduler/crds/scheduling.run.ai_queues.yaml",
    ],
    "kuberay": [
        "ray-operator/config/crd/bases/ray.io_rayclusters.yaml",
        "ray-operator/config/crd/bases/ray.io_rayjobs.yaml",
    ],
    "jobset": ["config/components/crd/bases/jobset.x-k8s.io_jobsets.yaml"],
    "lws": ["config/crd/bases/leaderworkerset.x-k8s.io_leaderworkersets.yaml"],
    "mpi-operator": ["manifests/base/kubeflow.org_mpijobs.yaml"],
    "spark-operator": ["config/crd/bases/sparkoperator.k8s.io_sparkapplications.yaml"],
    "trainer": [
        f"manifests/base/crds/trainer.kubeflow.org_{kind}.yaml"
        for kind in ("clustertrainingruntimes", "trainingruntimes", "trainjobs")
    ],
    "training-operator": [
        f"manifests/base/crds/kubeflow.org_{kind}jobs.yaml"
        for kind in ("jax", "mpi", "paddle", "pytorch", "tf", "xgboost")
    ],
}
_NODE_SHARDS_CRD = "config/crd/volcano/bases/shard.volcano.sh_nodeshards.yaml"  # from Volcano v1.14

# Our name for each sample, and its path in the project's newest release.
_SAMPLES = {
    "kai": {
        "default-queues.yaml": "examples/quickstart/default-queues.yaml",
        "limited-queue.yaml": "docs/priority/example/limited-queue.yaml",
        "multi-topology-jobs.yaml": "examples/external-podgroup/multi-topology-jobs.yaml",
        "preemption-delay-queues.yaml": "examples/preemption-delay/00-queues.yaml",
        "ray-job.yaml": "examples/ray/ray-job.yaml",
        "time-based-fairshare-queues.yaml": "examples/time-based-fairshare/two-queue-oscillation/queues.yaml",
        "topology-aliases.yaml": "examples/topology-aliases/topology-aliases.yaml",
    },
    "kuberay": {
        name: f"ray-operator/config/samples/{name}"
        for name in (
            "ray-cluster.kai-gpu-sharing.yaml",
            "ray-cluster.kai-scheduler.yaml",
            "ray-cluster.volcano-scheduler-queue.yaml",
            "ray-cluster.volcano-scheduler.yaml",
            "ray-job.volcano-scheduler-queue.yaml",
        )
    },
}


def crd_files(release: Release) -> list[Path]:
    paths = _CRDS[release.project]
    if release.project == "volcano" and int(release.version.split(".")[1]) >= 14:
        paths = [*paths, _NODE_SHARDS_CRD]
    return _files(f"crds/{release}", release, {Path(path).name: path for path in paths})


def sample_files(project: str) -> list[Path]:
    release = next(release for release in NEWEST if release.project == project)
    return _files(f"samples/{project}", release, _SAMPLES[project])


def _files(folder: str, release: Release, sources: dict[str, str]) -> list[Path]:
    given = os.environ.get("GANGPLAN_UPSTREAM")
    if given and (files := sorted(Path(given, folder).glob("*.yaml"))):
        return files
    cache = tools.cache_dir() / "upstream" / str(release)
    tag = f"{DOWNLOAD_ROOT}/{_REPOSITORIES[release.project]}/{release.version}"
    try:
        return [_download_once(f"{tag}/{path}", cache / name) for name, path in sources.items()]
    except OSError as error:
        raise UnavailableError(
            f"could not download from {tag} ({error}); set GANGPLAN_UPSTREAM to a folder that holds {folder}/"
        ) from error


def _download_once(url: str, target: Path) -> Path:
    if target.exists():
        return target
    try:
        with urlopen(url, timeout=30) as response:
            content = response.read()
    except HTTPError as error:
        if error.code == 404:  # a wrong path or version is our mistake, and must not pass for being offline
            raise LookupError(f"{url} does not exist") from error
        raise
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:  # so that no reader sees half a file
        partial = Path(scratch, target.name)
        partial.write_bytes(content)
        return partial.replace(target)
