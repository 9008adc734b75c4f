"""How the scheduler's pods get their configuration, and how many of them work at once."""

from pathlib import PurePosixPath

from gangplan.findings import Severity, did_you_mean, nearest
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.effective import flag_value
from gangplan.schedulers.volcano.view.controller import scheduler_names_served
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.view.cluster import Cluster


@rule(
    "scheduler-conf-not-found",
    Severity.ERROR,
    summary="The scheduler is not pointed at its configuration file.",
    reason="It reads only the file that --scheduler-conf names. Without it, it runs a built-in one, or nothing.",
    sources=["volcano:pkg/scheduler/scheduler.go"],
)
def conf_not_found(cluster: Cluster) -> Findings:
    for scheduler in schedulers(cluster):
        # A container without an image is a patch, whose other arguments and volumes are elsewhere.
        if not (scheduler.container and scheduler.container["image"]):
            continue
        if not (flag := scheduler.flag("scheduler-conf")):
            is_misspelt = nearest("scheduler-conf", set(scheduler.flags) - set(scheduler.release.product.flags))
            if scheduler.conf and not is_misspelt:
                name, has_fallback = scheduler.conf.config_map.name, scheduler.release.has("strict-actions")
                effect = "it runs its built-in configuration" if has_fallback else "it schedules nothing"
                message = f"the scheduler mounts {name} but has no --scheduler-conf, so {effect}"
                yield FindingAt(scheduler.container["args"], message, "add --scheduler-conf with the file's path")
        elif scheduler.conf and scheduler.container["volumeMounts"] and "$" not in (flag.value or ""):
            paths = _paths_of_conf(scheduler, scheduler.conf.file.text)
            if paths and PurePosixPath(flag.value or "") not in paths:
                message = f"--scheduler-conf names {flag.value}, which is not where its configuration is mounted"
                yield FindingAt(flag.at, message, did_you_mean(flag.value or "", map(str, paths)))


def _paths_of_conf(scheduler: Scheduler, text: Field) -> list[PurePosixPath]:
    """Where the container sees the files of its ConfigMap."""
    paths = []
    for volume in scheduler.volumes:
        source = volume["configMap"]
        if source["name"].text != text.resource.name:
            continue
        files = [item["path"].text for item in source["items"]] or list(text.resource["data"].entries())
        for mount in scheduler.container["volumeMounts"] if scheduler.container else ():
            if mount["name"].text == volume["name"].text:
                folder = PurePosixPath(mount["mountPath"].text)
                paths += [folder] if mount["subPath"].text else [folder / file for file in files]
    return paths


@rule(
    "scheduler-conf-never-reloaded",
    Severity.WARNING,
    summary="The scheduler's configuration is mounted with subPath.",
    reason="Kubernetes never updates such a file, so the scheduler keeps the old configuration until it restarts.",
    sources=["volcano:pkg/scheduler/scheduler.go"],
)
def conf_never_reloaded(cluster: Cluster) -> Findings:
    for scheduler in schedulers(cluster):
        if scheduler.deployment and (mount := scheduler.conf_mount) and mount["subPath"].text:
            annotations = scheduler.deployment["spec"]["template"]["metadata"]["annotations"].entries()
            if not any("checksum" in key or "hash" in key for key in annotations):
                message = f"{mount['subPath'].text} is mounted with subPath, so edits to it never reach the scheduler"
                yield FindingAt(mount["subPath"], message, "mount the ConfigMap as a directory")


@rule(
    "replicas-without-election",
    Severity.ERROR,
    summary="The scheduler has several replicas, and leader election is off.",
    reason="Every replica schedules the same pods, and they can overfill a node. Volcano's chart has election off.",
    sources=["volcano:cmd/scheduler/app/server.go", "volcano:installer/helm/chart/volcano/templates/scheduler.yaml"],
)
def replicas_without_election(cluster: Cluster) -> Findings:
    for scheduler in schedulers(cluster):
        if (replicas := scheduler.replicas) and replicas.integer(1) > 1 and not flag_value(scheduler, "leader-elect"):
            setting = "custom.leader_elect_enable: true" if scheduler.values else "--leader-elect=true"
            message = f"all {replicas.text} replicas of the scheduler work at once, as leader election is off"
            yield FindingAt(replicas, message, f"set {setting}, or run one replica")


@rule(
    "scheduler-unknown-to-controller",
    Severity.WARNING,
    summary="Volcano's controller does not have the name of a scheduler.",
    reason="It makes PodGroups for plain pods only under its own --scheduler-name values. Other pods stay pending.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller.go"],
)
def unknown_to_controller(cluster: Cluster) -> Findings:
    if (known := scheduler_names_served(cluster)) is None:
        return
    for scheduler in schedulers(cluster):
        for name, at in scheduler.flags.get("scheduler-name", ()) if scheduler.deployment else ():
            if name not in known and "," not in name:
                flags = " ".join(f"--scheduler-name={each}" for each in (*sorted(known), name))
                message = f"plain pods that ask for {name} get no PodGroup, as the controller lacks that name"
                yield FindingAt(at, message, f"run the controller with {flags}")
