"""What packs keep in a record, and what each may hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import floor
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import (
    ConfigDict,
    Field,
    FiniteFloat,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    WithJsonSchema,
)
from pydantic_core.core_schema import CoreSchema, custom_error_schema

from daymarch_rules.base.model import AMOUNT_STEP, MAX_NAME_LENGTH, Amount, Model, plain
from daymarch_rules.dice.notation.names import nearest


def _one_complaint(union: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """In place of one for each member of the union."""
    complaint = "a pack's value is a number, a text, true or false"
    return custom_error_schema(handler(union), "pack_value", custom_error_message=complaint)


PackValue = Annotated[bool | int | FiniteFloat | str, GetPydanticSchema(_one_complaint)]
FieldType = Literal["whole", "number", "flag", "word", "text", "member"]
# No pack changes the OpenAPI file, so it cannot say more.
ANY_OBJECT = WithJsonSchema({"type": "object", "additionalProperties": True})


class OpenValues(Model):
    """Beside its fields it holds the pack's own values, by name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, PackValue] = Field(init=False)

    uses: dict[str, list[str]] | None = None
    """By move, the moments of the uses that still count toward its limits."""
    lasts: dict[str, str] | None = None
    """By condition, when it ends."""

    @property
    def named(self) -> dict[str, PackValue]:
        return self.__pydantic_extra__


class PackValues(OpenValues):
    gm: OpenValues | None = None


class PackGroupValues(PackValues):
    distance_into_leg: Amount | None = None
    distance_travelled: Amount | None = None


RESERVED_NAMES = frozenset({*PackGroupValues.model_fields, "visibility"})


@dataclass(frozen=True, slots=True, kw_only=True)
class PackField:
    name: str
    label: str
    type: FieldType
    default: PackValue = 0
    minimum: int | Decimal = 0
    maximum: int | Decimal = 0
    choices: tuple[str, ...] = ()
    about: str | None = None
    is_named: bool = False
    """Whether the pack gave the label, whose capitals then stay in a sentence."""
    hidden: bool = False
    gm_only: bool = False
    spelled_out: bool = True
    """Whether its default is stored. Otherwise it is there only once it is set."""

    @property
    def is_number(self) -> bool:
        return self.type in ("whole", "number")

    def fault(self, value: Any) -> str | None:
        """Why it cannot hold this, as a clause."""
        if self.is_number:
            sort = "a whole number" if self.type == "whole" else "a number"
            is_one = type(value) in (int, float) and (self.type == "number" or not value % 1)
            fits = is_one and self.minimum <= Decimal(str(value)) <= self.maximum
            span = f"{plain(self.minimum)} to {plain(self.maximum)}"
            return None if fits else f"it should be {sort} from {span}"
        if self.type == "flag":
            return None if type(value) is bool else "it should be true or false"
        if self.type != "word":
            is_text = type(value) is str and bool(value.strip()) and len(value) <= MAX_NAME_LENGTH
            fits = is_text and not any(each < " " or each == "\x7f" for each in value)
            return None if fits else f"it should be a line of 1 to {MAX_NAME_LENGTH} characters"
        if value in self.choices:
            return None
        close = nearest(str(value)[:80].lower(), self.choices)
        advice = f"the nearest is {close!r}" if close else f"it is {', '.join(self.choices[:20])}"
        return f"it is never {str(value)[:80]!r}; {advice}"

    def fitted(self, value: Any) -> int | Decimal | str:
        """As the rules read it. A replaced pack may no longer allow what is stored."""
        if self.type in ("whole", "number"):
            if type(value) is int and self.minimum <= value <= self.maximum:
                return value
            if type(value) not in (int, float, Decimal):
                return self.fitted(self.default)
            exact = min(max(Decimal(str(value)), Decimal(self.minimum)), Decimal(self.maximum))
            return floor(exact) if self.type == "whole" else exact.quantize(AMOUNT_STEP)
        if self.type == "flag":
            if type(value) is bool:
                return value
        elif type(value) is str and (self.type != "word" or value in self.choices):
            return value
        return cast(str, self.default)


class PackMoveInfo(NamedTuple):
    id: str
    sort: Literal["order", "action", "activity"]
    name: str
    gm_only: bool
    inputs: Sequence[PackField]


@dataclass(frozen=True, kw_only=True)
class PackInfo:
    id: str
    name: str
    credit: str
    fields: dict[str, dict[str, PackField]]
    """By a slot's `part`, and by name. A downtime's `group_state` is its `downtime_state`."""
    measures_routes: bool
    moves: Sequence[PackMoveInfo] = field(default_factory=list)

    def fill(self, part: str, values: PackValues) -> PackValues:
        """Give it each default that it lacks."""
        self.sort_secrets(part, values)
        for name, each in self.fields[part].items():
            if each.spelled_out:
                _side(values, each).named.setdefault(name, each.default)
        if self.measures_routes and isinstance(values, PackGroupValues):
            values.distance_into_leg = values.distance_into_leg or Decimal(0)
            values.distance_travelled = values.distance_travelled or Decimal(0)
        return values

    def sort_secrets(self, part: str, values: PackValues) -> None:
        """Put what is hidden under `gm`, and nothing else."""
        for name, each in self.fields[part].items():
            wrong = values if each.hidden else values.gm
            if wrong is not None and name in wrong.named:
                _side(values, each).named[name] = wrong.named.pop(name)
                if wrong.lasts and name in wrong.lasts:
                    right = _side(values, each)
                    right.lasts = (right.lasts or {}) | {name: wrong.lasts.pop(name)}


def _side(values: PackValues, field: PackField) -> OpenValues:
    if not field.hidden:
        return values
    values.gm = values.gm or OpenValues()
    return values.gm
