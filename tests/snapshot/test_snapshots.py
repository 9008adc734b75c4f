"""What each stack and scenario renders, as one YAML file each. `make snapshots` rewrites them."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

import gangplan
from tests.support import SPECS, STACK_NAMES, STACKS


class YamlFile(SingleFileSnapshotExtension):
    file_extension = "yaml"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("stack", STACK_NAMES)
def test_stack(stack, snapshot):
    assert gangplan.render(STACKS / f"{stack}.yaml") == snapshot(extension_class=YamlFile)


@pytest.mark.parametrize("scenario", sorted(SPECS.glob("*.yaml")), ids=lambda path: path.stem)
def test_scenario(scenario, snapshot):
    assert gangplan.render(scenario) == snapshot(extension_class=YamlFile)
