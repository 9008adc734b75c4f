"""Passwords in the input become `{fromEnv: NAME}`, so that the spec can be committed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gangplan.findings import Finding, listing
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.rules.importing import SECRET_FROM_ENV, SECRET_IN_SPEC
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, dotted, value_at


class Passwords:
    def __init__(self, spec: dict[str, Any]) -> None:
        self._spec, self._secrets = spec, list(secrets_in(spec))
        self._numbers: dict[str, dict[str, int]] = {}

    def hidden_in(self, finding: Finding) -> Finding:
        message, fix = (without_secrets(words, self._secrets) for words in (finding.message, finding.fix))
        return replace(finding, message=message, fix=fix)

    def take_out(self) -> Iterator[Finding]:
        """Edits the spec, and says which variables it now needs, and which secrets it still holds."""
        places: defaultdict[str, list[KeyPath]] = defaultdict(list)
        for path, name in sorted({each.path: each.name for each in self._secrets}.items()):
            value = value_at(self._spec, path)
            if _reads_environment(path) and not isinstance(value, dict):
                variable = self._variable(name, as_text(value))
                value_at(self._spec, path[:-1])[path[-1]] = {"fromEnv": variable}
                places[variable].append(path)
            else:
                message = f"{dotted(path)} seems to hold a secret, and cannot come from the environment"
                fix = "take it out of the spec before you commit it"
                yield self.hidden_in(SECRET_IN_SPEC.finding(message, fix, None, dotted(path[:2])))
        for variable, paths in places.items():
            message = f"the secret in {listing(map(dotted, paths), most=3)} is replaced by {{fromEnv: {variable}}}"
            fix = f"export {variable} with the whole of that value before gangplan render or pulumi up"
            yield SECRET_FROM_ENV.finding(message, fix, None, dotted(paths[0][:2]))

    def _variable(self, name: str, value: str) -> str:
        """One variable stands for one value."""
        words = re.findall("[A-Z][A-Z0-9]*", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper())
        stem = "_".join(words) or "SECRET"  # no word starts with a digit, so a numbered name is never another's stem
        numbers = self._numbers.setdefault(stem, {})
        number = numbers.setdefault(value, len(numbers) + 1)
        return stem if number == 1 else f"{stem}_{number}"


def _reads_environment(path: KeyPath) -> bool:
    is_in_manifest = path[0] == "extraObjects" or (path[0] in WORKLOAD_SECTIONS and path[2:3] == ("manifest",))
    return is_in_manifest or any(each.reads_environment(path) for each in SchedulerImporter.registered().values())
