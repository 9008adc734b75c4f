"""The label, annotation and data keys that gangplan writes and reads."""

HOSTNAME = "kubernetes.io/hostname"


# gangplan's own annotations, which let rendered objects be checked just as their spec is.
IGNORE_PREFIX = "ignore.gangplan/"
"""Followed by a rule id; the value is the reason."""
PLACEMENT = "gangplan/placement"
"""On a pod template whose placement is in our own PodGroup, so that a new placement changes the template."""
