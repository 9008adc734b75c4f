"""The answers as JSON."""

import json
from collections.abc import Iterable
from dataclasses import replace

from gangplan.inputs import Unchecked, UsedVersion
from gangplan.reporting.data import plain_data
from gangplan.reporting.machine import versions_json
from gangplan.reporting.unchecked import unchecked_json
from gangplan.why.model import Why


def as_json(why: Why, versions: Iterable[UsedVersion], unchecked: Iterable[Unchecked], *, in_full: bool) -> str:
    """Each gang's nodes are listed only `in_full`, since there may be thousands of both."""
    if not in_full:
        workloads, growing = ([replace(each, nodes=None) for each in own] for own in (why.workloads, why.growing))
        why = replace(why, workloads=workloads, growing=growing)
    whole = {"versions": versions_json(versions), **plain_data(why), "unchecked": unchecked_json(unchecked)}
    return json.dumps(whole, indent=2)
