"""Imports run one way, in the order of the table in docs/architecture.md."""

import ast
import re

import pytest

from gangplan.catalogue import product
from tests.support import REPOSITORY

PACKAGE = REPOSITORY / "components" / "gangplan"
TABLE = (REPOSITORY / "docs" / "architecture.md").read_text().partition("| Package |")[2].partition("\n\n")[0]
LAYERS = re.findall(r"(?m)^\| `(\w+)` \|", TABLE)


def imports_of(layer):
    for file in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield node.module
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


def test_the_table_lists_every_package():
    packages = {path.stem for path in PACKAGE.glob("[a-z]*") if path.suffix == ".py" or (path / "__init__.py").exists()}
    assert set(LAYERS) == packages


@pytest.mark.parametrize("layer", LAYERS)
def test_a_package_imports_only_from_those_above_it(layer):
    used = {name.split(".")[1] for name in imports_of(layer) if name.startswith("gangplan.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_only_deploy_and_the_components_import_pulumi():
    users = {layer for layer in LAYERS if any(name.startswith("pulumi") for name in imports_of(layer))}
    assert users == {"deploy", "components"}


@pytest.mark.parametrize("name", ["volcano", "kai", "kuberay"])
def test_the_catalogue_has_no_trait_that_nothing_asks_about(name):
    source = "".join(file.read_text() for file in PACKAGE.rglob("*.py"))
    assert [trait for trait in product(name).traits if f'"{trait}"' not in source] == []
