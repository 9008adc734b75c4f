"""Rules about what operators do with any kind of workload. Each operator's home has its own cases."""

from gangplan.findings import Rule, Severity

_RAY_VOLCANO_GO = "kuberay:ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go"
_TRAINING_JOB_GO = "training_operator:pkg/controller.v1/common/job.go"
_TRAINING_CONTROL_GO = "training_operator:pkg/controller.v1/control/podgroup_control.go"
_MPI_POD_GROUP_GO = "mpi_operator:pkg/controller/podgroup.go"
_KAI_POD_CONTROLLER_GO = "kai:pkg/podgrouper/pod_controller.go"

OPERATOR_GANG_SCHEDULING_OFF = Rule(
    "operator-gang-scheduling-off",
    Severity.ERROR,
    "A workload has settings that only its operator's gang scheduling reads, and that is off.",
    "The operator makes a PodGroup from them only when it is set to use Volcano. Otherwise they are stored and "
    "ignored, and the pods start one by one in the default queue.",
    (_TRAINING_JOB_GO, "volcano:pkg/controllers/podgroup/pg_controller_handler.go"),
)
SCHEDULER_CHOICE_OVERRIDDEN = Rule(
    "scheduler-choice-overridden",
    Severity.WARNING,
    "A workload tries to choose a scheduler that its operator does not give it.",
    "KubeRay and the MPI operator overwrite schedulerName on every pod once they are set to a scheduler. The training "
    "operator keeps the name, but creates no pod until Volcano has admitted the job. KubeRay no longer reads the "
    "label ray.io/scheduler-name, and ray.io/gang-scheduling-enabled serves only other schedulers.",
    (_RAY_VOLCANO_GO, _TRAINING_CONTROL_GO, _MPI_POD_GROUP_GO),
)
TEMPLATE_BYPASSES_SCHEDULER = Rule(
    "template-bypasses-scheduler",
    Severity.ERROR,
    "Only some templates of a gang ask for its scheduler.",
    "The PodGroup counts every role, but the scheduler sees only the pods that name it. Those wait for the others for "
    "good. For a Ray cluster, this is a warning while the operator's batch scheduler is unknown.",
    (_KAI_POD_CONTROLLER_GO, _TRAINING_CONTROL_GO),
)
POD_GROUP_OVERWRITTEN = Rule(
    "pod-group-overwritten",
    Severity.ERROR,
    "A pod template names a PodGroup, and KAI's pod-grouper or an operator replaces it.",
    "The pod-grouper makes a PodGroup for every pod that has an owner, and overwrites the annotation. Only "
    "kai.scheduler/skip-podgrouper stops it, in the releases that have that. An operator that makes Volcano's "
    "PodGroups overwrites Volcano's annotation in the same way.",
    (_KAI_POD_CONTROLLER_GO, _TRAINING_CONTROL_GO),
)
POD_GROUP_SHARED = Rule(
    "pod-group-shared",
    Severity.ERROR,
    "On Volcano, the name of the PodGroup that an operator makes for a workload is taken.",
    "The name comes from the workload's, whatever its kind. Two workloads that share it each overwrite its size with "
    "their own. The MPI operator creates no workers while it does not own the PodGroup.",
    (_RAY_VOLCANO_GO, _TRAINING_JOB_GO, "mpi_operator:pkg/controller/mpi_job_controller.go"),
)
POD_GROUP_FIELD_ERASED = Rule(
    "pod-group-field-erased",
    Severity.WARNING,
    "A PodGroup that an operator manages has a topology or subgroups that the operator drops.",
    "KubeRay's client library lacks subGroupPolicy and highestTierName, so it drops them when it first resizes the "
    "group. The training operator replaces the whole spec but for the queue.",
    (_RAY_VOLCANO_GO, "kuberay:ray-operator/go.mod", _TRAINING_JOB_GO),
)
POD_GROUP_OUTDATED = Rule(
    "pod-group-outdated",
    Severity.WARNING,
    "A workload asks for another queue, priority or topology than its PodGroup has.",
    "KubeRay sets these only when it creates a Volcano PodGroup, and the training operator keeps the queue of one that "
    "exists. KAI keeps the first queue and node pool, and a topology that was removed.",
    (_RAY_VOLCANO_GO, _TRAINING_JOB_GO, "kai:pkg/podgrouper/podgroup/handler.go"),
)
GANG_PRIORITY_AMBIGUOUS = Rule(
    "gang-priority-ambiguous",
    Severity.WARNING,
    "On KAI, a gang's templates have different priority classes and the workload has none.",
    "The gang has one priority. It is rewritten from whichever pod the pod-grouper looked at last.",
    ("kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go",),
)
MIN_RESOURCES_OMIT_LIMITS = Rule(
    "min-resources-omit-limits",
    Severity.WARNING,
    "A resource that a container has only as a limit is left out of its PodGroup's minResources.",
    "Kubernetes takes a limit for a missing request, but the operator that adds up minResources does not. "
    "Volcano then admits the job to a queue that has no room for it, and its pods wait there.",
    ("training_operator:pkg/controller.v1/common/util.go", "trainer:pkg/runtime/framework/plugins/volcano/volcano.go"),
)
