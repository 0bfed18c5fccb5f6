"""What every section of a game file has in common, and the shapes that they are made of."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, WrapValidator, model_validator

from onearm.game import limits
from onearm.game.places import Fault
from onearm.text import fold, quoted, suggest

T = TypeVar("T")


def tidy_key(key: str) -> str:
    """A name or pattern with single spaces, and none around `|`."""
    return " ".join(key.split()).replace(" |", "|").replace("| ", "|")


def _distinct(table: dict[str, T]) -> dict[str, T]:
    seen: dict[str, str] = {}
    for key in table:
        if (first := seen.setdefault(fold(tidy_key(key)), key)) != key:
            cause = f"this is {quoted(first)} again: names ignore letter case"
            raise Fault(cause, "Keep one of the two.", (key,))
    return table


def _or_false(value: object, check: Callable[[object], object]) -> object:
    return value if value is False else check(value)


# In a layer, `false` removes what is beneath. `overlay` leaves none, so the types need not say so.
Removable = Annotated[T, WrapValidator(_or_false)]
Whole = Annotated[dict[str, T], Field(max_length=limits.ENTRIES), AfterValidator(_distinct)]
Table = Removable[Whole[Removable[T]]]  # It merges name by name.
Listed = Annotated[list[T], Field(min_length=1, max_length=limits.LINES)]


class Section(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def misplaced(cls, key: str) -> str | None:
        """Where a key that is not this section's belongs, if that is known."""
        return None

    def stated(self, key: str) -> Any:
        """Its value, or its default where `false` removes it."""
        if (value := getattr(self, key)) is not False:
            return value
        field = type(self).model_fields[key]
        return value if field.annotation is bool else field.get_default()

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, data: Any) -> Any:
        keys = cls.keys()
        for key in data if isinstance(data, dict) else ():
            if key not in keys:
                fix = cls.misplaced(key) or suggest(key, keys)
                raise Fault(f"{quoted(key)} is not a key here", fix, (key,))
        return data
