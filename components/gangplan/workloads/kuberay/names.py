"""KubeRay's kinds of object, and the keys and names that it reads."""

RAY_API_GROUP = "ray.io"
RAY_CLUSTER = (RAY_API_GROUP, "RayCluster")
RAY_JOB = (RAY_API_GROUP, "RayJob")
RAY_SERVICE = (RAY_API_GROUP, "RayService")
RAY_CRON_JOB = (RAY_API_GROUP, "RayCronJob")
RAY_KINDS = (RAY_CLUSTER, RAY_JOB, RAY_SERVICE, RAY_CRON_JOB)
PLACEABLE_RAY = (RAY_CLUSTER, RAY_JOB, RAY_SERVICE)
"""What a spec's `ray` can hold."""

RAY_GROUP_KEY = "ray.io/group"
RAY_PRIORITY_CLASS = "ray.io/priority-class-name"
RAY_SCHEDULER = "ray.io/scheduler-name"
RAY_GANG = "ray.io/gang-scheduling-enabled"
