"""Kinds of workload that are the user's own."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from gangplan.spec.base import Model
from gangplan.spec.values import Name, Text


def _path(text: str) -> str:
    if not re.fullmatch(r"[\w-]+(\.([\w-]+|\*))*", text, re.ASCII):
        raise ValueError(f"{text!r} is not a path", "write keys with dots between them, such as spec.tasks.*.template")
    return text


def _kind_name(text: str) -> str:
    if not re.fullmatch(r"[A-Z][A-Za-z0-9]*", text):
        raise ValueError(f"{text!r} is not a kind", "write it as in its manifests, such as Sweep")
    return text


DottedPath = Annotated[Text, AfterValidator(_path)]
KindName = Annotated[Text, AfterValidator(_kind_name)]


class KindRole(Model):
    template: DottedPath = Field(description="The path of a pod template. * stands for each item of a list or map.")
    count: DottedPath | None = Field(
        None, description="The path of its number of pods, with the template's * if it has any. Without one, it is 1."
    )

    @model_validator(mode="after")
    def _count_is_of_one_template(self) -> Self:
        if not self.template.startswith((self.count or "")[: (self.count or "").rfind("*") + 1]):
            raise ValueError("count has a * that template lacks", "give both the same path up to the last *")
        return self


class Kind(Model):
    api_group: Name = Field(description="Its apiVersion without the version, such as example.com.")
    roles: dict[Text, KindRole] = Field(min_length=1, description="Its pod templates, by a name of your choice.")
