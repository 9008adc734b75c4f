"""Imports run one way, in the order of the table in docs/architecture.md, and shared code imports no home."""

import ast
import re

import pytest

from gangplan.catalogue import product
from gangplan.catalogue.loading import PRODUCTS
from gangplan.registry import SCHEDULERS, WORKLOADS
from tests.support import REPOSITORY

PACKAGE = REPOSITORY / "components" / "gangplan"
TABLE = (REPOSITORY / "docs" / "architecture.md").read_text().partition("| Package |")[2].partition("\n\n")[0]
LAYERS = re.findall(r"(?m)^\| `(\w+)` \|", TABLE)
HOMES = {"schedulers": SCHEDULERS, "workloads": WORKLOADS}
MAKES_OBJECTS_OF = {("trainer", "jobset")}
"""An operator that makes another's objects may import that home."""


def place_of(parts):
    """A module's home and layer. What a home keeps outside the layers, such as its names, is vocabulary like `kube`."""
    if parts[0] not in HOMES:
        return None, parts[0]
    return parts[:2], parts[2] if parts[2:] and parts[2] in LAYERS else "kube"


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = [
    (place_of(file.relative_to(PACKAGE).with_suffix("").parts), file, name)
    for file in PACKAGE.rglob("*.py")
    if not (file.parent == PACKAGE and file.name.startswith("__"))
    for name in imports_of(file)
]
OWN_IMPORTS = [
    (place, place_of(tuple(name.split(".")[1:])), f"{file.relative_to(PACKAGE)} imports {name}")
    for place, file, name in IMPORTS
    if name.startswith("gangplan.")
]


def modules_in(folder):
    return {path.stem for path in folder.glob("[a-z]*") if path.suffix == ".py" or (path / "__init__.py").exists()}


def test_the_table_lists_every_shared_package():
    assert set(LAYERS) == modules_in(PACKAGE) - set(HOMES)


@pytest.mark.parametrize("folder", HOMES)
def test_every_home_is_registered(folder):
    assert modules_in(PACKAGE / folder) == set(HOMES[folder])


def test_a_package_imports_only_from_those_above_it():
    assert [words for (_, own), (_, used), words in OWN_IMPORTS if LAYERS.index(used) > LAYERS.index(own)] == []


def test_shared_code_imports_no_home():
    assert [words for (home, _), (other, _), words in OWN_IMPORTS if other and not home] == []


def test_only_a_workload_imports_another_home_and_that_is_a_schedulers():
    crossings = [
        (home, other, words) for (home, _), (other, _), words in OWN_IMPORTS if home and other and home != other
    ]
    others = [each for each in crossings if (each[0][1], each[1][1]) not in MAKES_OBJECTS_OF]
    assert [words for home, other, words in others if (home[0], other[0]) != ("workloads", "schedulers")] == []


def test_only_deploy_and_the_components_import_pulumi():
    assert {layer for (_, layer), _, name in IMPORTS if name.startswith("pulumi")} == {"deploy", "components"}


@pytest.mark.parametrize("name", PRODUCTS)
def test_the_catalogue_has_no_trait_that_nothing_asks_about(name):
    source = "".join(file.read_text() for file in PACKAGE.rglob("*.py"))
    assert [trait for trait in product(name).traits if f'"{trait}"' not in source] == []
