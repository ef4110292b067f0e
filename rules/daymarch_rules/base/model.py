"""The base of every record and command, and the checked value types they share."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from inspect import get_annotations
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
)

T = TypeVar("T")

MAX_NUMBER = 1_000_000
MAX_NAME_LENGTH = 200
MAX_KEY_LENGTH = 80
MAX_NAMED = 200  # Of the things in one `Named` collection.
# With MAX_NUMBER this keeps an amount within the 15 digits that survive a JSON number exactly.
AMOUNT_STEP = Decimal("0.000001")
_NO_AMOUNT = 0 * AMOUNT_STEP
ID_PATTERN = r"^[A-Za-z0-9._-]{1,64}$"
NAME_PATTERN = r"^[^\x00-\x1f\x7f]*[^\x00-\x20\x7f][^\x00-\x1f\x7f]*$"
TEXT_PATTERN = r"^[^\x00]*$"


class Model(BaseModel):
    """Stored and sent without its None fields, so an optional field always defaults to None."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        use_attribute_docstrings=True,
        polymorphic_serialization=True,
    )

    def to_json(self) -> str:
        return self.__pydantic_serializer__.to_json(self, exclude_none=True).decode()


def _require_kind(schema: dict[str, Any]) -> None:
    schema["properties"]["kind"].pop("default", None)
    schema["required"] = ["kind", *schema.get("required", [])]


class Tagged(Model):
    """A member of a union. Subclasses narrow `kind` to one literal, with that as its default."""

    model_config = ConfigDict(json_schema_extra=_require_kind)

    kind: str = ""

    def __init_subclass__(cls, kind: str | None = None, **config: Any) -> None:
        """`class Undo(Command, kind="undo")` is short for `kind: Literal["undo"] = "undo"`."""
        super().__init_subclass__(**config)
        if kind is not None:
            # pydantic collects a class's fields after this has run.
            cls.__annotations__ = get_annotations(cls) | {"kind": Literal[kind]}
            cls.kind = kind


class GmOnly:
    """Marks a request field, as `Annotated[int, GmOnly]`, that only the GM may change."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: Any, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {**handler(schema), "x-gm-only": True}


def usable_in_a_path(value: str) -> str:
    if value in {".", ".."}:
        raise ValueError("an id cannot be only one or two dots, which URLs drop")
    return value


def _to_amount(value: object) -> object:
    if type(value) is int and 0 <= value <= MAX_NUMBER:  # Most are, and need no rounding.
        return _NO_AMOUNT + value
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        raise ValueError("input should be a number")
    amount = Decimal(str(value))
    if not amount.is_finite() or not 0 <= amount <= MAX_NUMBER:
        raise ValueError(f"input should be between 0 and {MAX_NUMBER}")
    return amount.quantize(AMOUNT_STEP)


def plain(number: int | Decimal) -> int | float:
    """An exact amount as the JSON number that stands for it."""
    whole = int(number)
    return whole if whole == number else float(number)


def _default_as_number(schema: dict[str, Any]) -> None:
    """pydantic writes a Decimal default as a string, which does not fit a `number` schema."""
    if isinstance(schema.get("default"), str):
        schema["default"] = plain(Decimal(schema["default"]))


def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return name.strip().lower()


class CasedName(str):
    """A name that equals any other spelling of itself, and hashes as its lower case,
    so that `skills["first aid"]` finds "First Aid"."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(self.lower())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.lower() == other.lower()

    def __ne__(self, other: object) -> bool:
        return not self == other


def as_key(text: str) -> str:
    """The text as a `Key`. A name that a rule puts together goes through this before it is used."""
    name = text.strip()
    # Most have no capitals, and stay plain strings, which are faster to look up.
    return name if name == name.lower() else CasedName(name)


def spelled(name: str, among: Iterable[str]) -> str:
    """The name as it is written among these, if it is there."""
    return next((each for each in among if each == name), name)


def _distinct_keys(value: object) -> object:
    if value and isinstance(value, dict) and len({fold(str(key)) for key in value}) < len(value):
        raise ValueError("two names differ only in letter case or outer spaces")
    return value


def _matching(pattern: str, complaint: str) -> Callable[[str], str]:
    compiled = re.compile(pattern)

    def check(value: str) -> str:
        if not compiled.match(value):
            raise ValueError(complaint)
        return value

    return check


Visibility = Literal["public", "gm"]

Id = Annotated[str, StringConstraints(pattern=ID_PATTERN), AfterValidator(usable_in_a_path)]
Name = Annotated[
    str, StringConstraints(min_length=1, max_length=MAX_NAME_LENGTH, pattern=NAME_PATTERN)
]
Text = Annotated[str, StringConstraints(max_length=4000, pattern=TEXT_PATTERN)]
# A name that keeps its capitals and matches without them.
Key = Annotated[
    str,
    StringConstraints(min_length=1, max_length=MAX_KEY_LENGTH, pattern=NAME_PATTERN),
    AfterValidator(as_key),
    AfterValidator(_matching(NAME_PATTERN, "a name cannot be blank")),
]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
DayNumber = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Seq = Annotated[int, Field(ge=1, le=2**31 - 1)]
Amount = Annotated[
    Decimal,
    Field(ge=0, le=MAX_NUMBER, json_schema_extra=_default_as_number),
    BeforeValidator(_to_amount),
    PlainSerializer(plain),
    WithJsonSchema({"type": "number", "minimum": 0, "maximum": MAX_NUMBER}),
]
# Skills, supplies, items and the like by name. A merge patch can change one and leave the rest.
Named = Annotated[dict[Key, T], Field(max_length=MAX_NAMED), BeforeValidator(_distinct_keys)]
Meta = Annotated[dict[Name, Text], Field(max_length=32, json_schema_extra={"x-place": "none"})]
