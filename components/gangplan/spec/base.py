"""What all parts of a spec have in common."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from gangplan.spec.values import Reason, ShortName

yaml_key = cache(to_camel)


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _empty_means_unset(cls, value: Any) -> Any:
        """`adhoc:` is a queue with no settings, and `limit:` is no limit. An unknown key stays, to be refused."""
        if isinstance(value, Mapping) and None in value.values():
            known = cls.known_keys() | cls.model_fields.keys()
            return {key: item for key, item in value.items() if item is not None or key not in known}
        return {} if value is None else value

    @classmethod
    def known_keys(cls) -> frozenset[str]:
        """As YAML spells them."""
        return frozenset(map(yaml_key, cls.model_fields))

    def given(self) -> set[str]:
        """The keys that were written, as YAML spells them."""
        return set(map(yaml_key, self.model_fields_set))


class Silenceable(Model):
    ignore: dict[ShortName, Reason] = Field(
        default_factory=dict, description="Rules to silence here: the rule's id, and why it does not apply."
    )


class Entry(Silenceable):
    external: bool = Field(False, description="Someone else manages it. It can be referred to, and is not emitted.")
