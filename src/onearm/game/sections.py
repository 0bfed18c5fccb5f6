"""The sections of a game file, each read by the annotations of its keys.

Pydantic would do this, but to import it and build its validators is a third of a short command.
"""

from functools import cache
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args
from typing import get_origin as origin

from onearm.game import limits
from onearm.game.places import Fault, within
from onearm.text import fold, quoted, suggest

T = TypeVar("T")

# In a layer, `false` removes what is beneath. `overlay` leaves none, so the types need not say so.
Removable = Annotated[T, "or false"]
Whole = dict[str, T]
Table = Removable[Whole[Removable[T]]]  # It merges name by name.
Listed = list[T]

_NOT_A_TABLE = "this is not a table", "Write it as a [section], or as { key = value }."


def tidy_key(key: str) -> str:
    """A name or pattern with single spaces, and none around `|`."""
    return " ".join(key.split()).replace(" |", "|").replace("| ", "|")


class Shape(NamedTuple):
    """What a value must be."""

    form: Any  # a section, a function that reads it, `bool`, `str`, `list`, `dict` or `Literal`
    item: "Shape | None" = None  # of a list or a table
    most: int = 0  # items
    choices: tuple[str, ...] = ()
    is_removable: bool = False

    @classmethod
    def of(cls, annotation: Any) -> "Shape":
        """A note in `Annotated` is the function that reads it, its most items, or "or false"."""
        form, parts = origin(annotation), get_args(annotation)
        if form is Annotated:
            kind, *notes = parts
            shape = cls(notes[0]) if callable(notes[0]) else cls.of(kind)
            most = next((each for each in notes if isinstance(each, int)), shape.most)
            return shape._replace(most=most, is_removable="or false" in notes)
        if form in (list, dict):
            return cls(form, cls.of(parts[-1]), limits.LINES if form is list else limits.ENTRIES)
        if form is Literal:
            return cls(form, choices=parts)
        return cls.of(parts[0]) if NoneType in parts else cls(annotation)  # TOML has no null.

    def read(self, value: Any) -> Any:
        """Raises `Fault`."""
        form = self.form
        if value is False and self.is_removable:
            return value
        if self.item:
            return self._list(self.item, value) if form is list else self._table(self.item, value)
        if form is bool and not isinstance(value, bool):
            raise Fault("this is neither true nor false", "Write one of those, with no quotes.")
        if form is str and not isinstance(value, str):
            raise Fault(f"{_as_written(value)} is not text", "Put it in quotes.")
        if form is Literal and value not in self.choices:
            *others, last = map(repr, self.choices)
            raise Fault(
                f"this cannot be {_as_written(value)}", f"Use {', '.join(others)} or {last}."
            )
        if form in (bool, str, Literal):
            return value
        return getattr(form, "read", form)(value)

    def _list(self, item: "Shape", value: object) -> list[Any]:
        if not isinstance(value, list):
            raise Fault("this is not a list", "Put its items in square brackets.")
        if not value:
            raise Fault("this list is empty", "Fill it in, or remove the key.")
        require_few(len(value), self.most)
        return [item.read_at(*each) for each in enumerate(value)]

    def _table(self, item: "Shape", value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Fault(*_NOT_A_TABLE)
        require_few(len(value), self.most)
        table, seen = (
            {key: item.read_at(key, each) for key, each in value.items()},
            dict[str, str](),
        )
        for key in table:
            if (first := seen.setdefault(fold(tidy_key(key)), key)) != key:
                cause = f"this is {quoted(first)} again: names ignore letter case"
                raise Fault(cause, "Keep one of the two.", (key,))
        return table

    def read_at(self, key: str | int, value: object) -> Any:
        with within(key):
            return self.read(value)


def require_few(items: int, most: int) -> None:
    if items > most:
        raise Fault(f"there are {items:,} items here", f"The limit is {most:,}.")


def _as_written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else quoted(value)


class Section:
    """An instance holds the keys that are written, in their order. Its class holds the defaults.

    A key that Python reserves ends in `_`.
    """

    def __init__(self, **written: Any) -> None:
        vars(self).update(written)

    @classmethod
    @cache
    def shapes(cls) -> dict[str, Shape]:
        """Of each key, by its name here."""
        inherited = cls.__mro__[1].shapes() if cls is not Section else {}  # type: ignore[attr-defined]
        return inherited | {name: Shape.of(it) for name, it in cls.__annotations__.items()}

    @classmethod
    def keys(cls) -> list[str]:
        """As a file spells them."""
        return [name.rstrip("_") for name in cls.shapes()]

    @classmethod
    def is_required(cls, name: str) -> bool:
        """Whether the class that last declared it gave it no default."""
        return name not in vars(next(it for it in cls.__mro__ if name in it.__annotations__))

    @classmethod
    def misplaced(cls, key: str) -> str | None:
        """Where a key that is not this section's belongs, if that is known."""
        return None

    @classmethod
    def read(cls, data: object) -> Self:
        """Raises `Fault`. A section with rules between its keys extends this."""
        if not isinstance(data, dict):
            raise Fault(*_NOT_A_TABLE)
        names = dict(zip(cls.keys(), cls.shapes(), strict=True))
        for key in data:
            if key not in names:
                fix = cls.misplaced(key) or suggest(key, names)
                raise Fault(f"{quoted(key)} is not a key here", fix, (key,))
        values = {}
        for key, name in names.items():
            if key in data:
                values[key] = cls.shapes()[name].read_at(key, data[key])
            elif cls.is_required(name):
                raise Fault("this key is missing", "Add it.", (key,))
        return cls(**{names[key]: values[key] for key in data})

    @property
    def written(self) -> dict[str, Any]:
        return vars(self)

    def replaced(self, **values: Any) -> Self:
        return type(self)(**self.written | values)

    def removes(self, key: str, value: object) -> bool:
        """Whether this, as the value of a key, removes what is beneath."""
        return value is False and self.shapes()[key].form is not bool

    def stated(self, key: str) -> Any:
        """Its value, or its default where `false` removes it."""
        value = getattr(self, key)
        return getattr(type(self), key) if self.removes(key, value) else value

    def __eq__(self, other: object) -> bool:
        names = self.shapes()
        return type(other) is type(self) and all(
            getattr(self, n) == getattr(other, n) for n in names
        )
