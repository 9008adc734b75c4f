"""The operators that the cluster runs. Their sections are made from the catalogue."""

from typing import Any, Literal

from pydantic import Field, create_model

from gangplan.catalogue.loading import OPERATORS, product
from gangplan.spec.base import Model
from gangplan.spec.schedulers import Installed


def _section(name: str) -> Any:
    fields: dict[str, Any] = {}
    if setting := product(name).gang_scheduler:
        fields["gang_scheduler"] = Literal[setting.choices], Field("none", description=setting.about)
    model = create_model(OPERATORS[name], __base__=Installed, **fields)
    model.product_name = name
    return model | None, Field(None, description=f"The cluster runs {product(name).title}.")


Operators = create_model("Operators", __base__=Model, **{name: _section(name) for name in OPERATORS})
