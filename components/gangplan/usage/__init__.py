"""What runs and what waits in a dump of a cluster."""

from gangplan.usage.jobs import Job
from gangplan.usage.pods import Pod
from gangplan.usage.totals import QueueUse, Usage, usage

__all__ = ["Job", "Pod", "QueueUse", "Usage", "usage"]
