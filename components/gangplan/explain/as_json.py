"""An explanation as JSON. It is never summarised."""

import json
from collections.abc import Iterable

from gangplan.explain import Explanation
from gangplan.inputs import Unchecked, UsedVersion
from gangplan.reporting.data import plain_data
from gangplan.reporting.machine import versions_json
from gangplan.reporting.unchecked import unchecked_json


def as_json(explanation: Explanation, versions: Iterable[UsedVersion], unchecked: Iterable[Unchecked] = ()) -> str:
    whole = {"versions": versions_json(versions), **plain_data(explanation), "unchecked": unchecked_json(unchecked)}
    return json.dumps(whole, indent=2)
