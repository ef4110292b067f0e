"""How a ruleset measures a route. The core does all the travelling."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Generic

from typing_extensions import TypeVar

from daymarch_rules.base.model import AMOUNT_STEP, plain
from daymarch_rules.base.rule import Rule
from daymarch_rules.base.words import counted
from daymarch_rules.core.model.core_rules import ROUTE
from daymarch_rules.core.runtime.holder import Holder, Number
from daymarch_rules.core.runtime.member import M
from daymarch_rules.core.runtime.turn import Turn

Distance = int | Decimal | Fraction
# The ruleset's own party type, which is the holder of its state.
P = TypeVar("P", bound=Holder, default=Any, contravariant=True)


@dataclass(frozen=True, kw_only=True)
class Measure(Generic[P, M]):
    """A unit of distance, and the ruleset's own fields in which the core keeps a party's place."""

    unit: str = "mile"
    units: str | None = None
    """Several of them, if not with an s."""
    rule: Rule = ROUTE
    """Explains the changes of place that follow from an edit."""
    along: str | None = None
    """The state's field for the distance covered on the present leg."""
    total: str | None = None
    """The state's field for the distance covered in all, which is the place in open wilderness."""
    finished: str | None = None
    """The state's flag for standing at the leg's end. Legs of unknown length need it."""
    leg_counts: tuple[str, ...] = ()
    """Other numbers in the state that start again from 0 on each leg."""
    each_member: str | None = None
    """Where members move on their own, a whole leg at a time: the sheet's field for a member's
    leg. The party is then on its hindmost member's, which `total` also holds."""
    march_on: Callable[[Turn, P, Decimal], None] | None = None
    """Spends the distance that a stopped march had left, where that takes more than `travel`."""
    walk_on: Callable[[Turn, P, M, Decimal], None] | None = None
    """The same for one member, where they move on their own."""

    def read_along(self, party: P) -> Fraction:
        return Fraction(0 if self.along is None else party.read(self.along, 0))

    def write_along(self, turn: Turn, party: P, along: Fraction, rule: Rule) -> None:
        if self.along is not None:
            distance = as_kept(party, self.along, along)
            turn.assign(party, self.along, distance, rule=rule, minor=True)

    def words(self, distance: Fraction) -> str:
        return counted(as_amount(distance), self.unit, self.units)

    def place_on_leg(self, name: str, along: Fraction, length: Fraction | None) -> str:
        """Completes "The party is …"."""
        to_go = "an unknown distance" if length is None else plain(as_amount(length - along))
        return f"{self.words(along)} into {name}, with {to_go} to go"


def as_amount(distance: Fraction) -> Decimal:
    return (Decimal(distance.numerator) / distance.denominator).quantize(AMOUNT_STEP)


def as_kept(holder: Holder, field: str, distance: Fraction) -> Number:
    """A field of whole numbers drops the fraction."""
    return as_amount(distance) if isinstance(holder.read(field, 0), Decimal) else int(distance)
