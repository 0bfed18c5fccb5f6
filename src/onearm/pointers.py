"""What `pointed`, `words_of` and `where` compile to. Only `jit` imports this, with Numba.

Numba hands a named tuple of arrays to each callee as hundreds of separate words, and tests every
index for a sign. A spin is many tiny loops over many small arrays, so that would be most of its
time, and most of the compiler's. Here a tuple is one pointer, and an array is indexed as in C.
"""

from collections.abc import Callable
from operator import getitem, setitem
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    make_attribute_wrapper,
    models,
    register_model,
    type_callable,
)

Typer = Callable[..., Any]  # from the types of a call's arguments to that of its result, or None


class Fields(types.Type):
    """A named tuple, by its address."""

    def __init__(self, of: Any) -> None:
        self.of = of
        super().__init__(f"Fields({of.instance_class.__name__}, {of._code})")


class Rows(types.Type):
    """An array whose rows lie end to end. It has `len`, `shape`, and indices and slices from 0."""

    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        super().__init__(f"Rows({dtype._code}, {ndim})")


@register_model(Fields)
class _FieldsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Fields) -> None:
        super().__init__(manager, kind, manager.lookup(kind.of).get_value_type().as_pointer())


@register_model(Rows)
class _RowsModel(models.StructModel):
    def __init__(self, manager: Any, kind: Rows) -> None:
        shape = types.UniTuple(types.intp, kind.ndim)
        super().__init__(manager, kind, [("data", types.CPointer(kind.dtype)), ("shape", shape)])


make_attribute_wrapper(Rows, "shape", "shape")


def teach(pointed: Typer, words_of: Typer, where: Typer) -> None:
    """How to compile these plain functions."""
    type_callable(pointed)(lambda _: lambda kind: _view(kind))
    lower_builtin(pointed, types.Any)(_pointed)
    type_callable(words_of)(lambda _: lambda cells: Rows(types.int64, 1))
    lower_builtin(words_of, Rows)(_words_of)
    type_callable(where)(lambda _: lambda cells, first, byte: types.int64)
    lower_builtin(where, Rows, types.Integer, types.Integer)(_where)


def _pointed(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return _viewed(context, builder, call.args[0], cgutils.alloca_once_value(builder, *values))


def _words_of(context: Any, builder: Any, call: Any, values: Any) -> Any:
    data = builder.bitcast(builder.extract_value(values[0], 0), ir.IntType(64).as_pointer())
    words = builder.lshr(_len(context, builder, call, values), cgutils.intp_t(3))
    return cgutils.make_anonymous_struct(builder, [data, cgutils.pack_array(builder, [words])])


def _where(context: Any, builder: Any, call: Any, values: Any) -> Any:
    """LLVM cuts the vector to fit whatever processor this is."""
    vector, byte = (
        ir.VectorType(ir.IntType(8), 64),
        context.cast(builder, values[2], call.args[2], types.uint8),
    )
    address, _ = _find(context, builder, call.args[1], *values[:2])
    cells = builder.load(builder.bitcast(address, vector.as_pointer()), align=1)
    one = builder.insert_element(vector(None), byte, cgutils.int32_t(0))
    every = builder.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, 64)(None))
    return builder.bitcast(builder.icmp_unsigned("==", cells, every), ir.IntType(64))


def _view(kind: Any) -> Any:
    if isinstance(kind, types.BaseNamedTuple):
        return Fields(kind)
    is_dense = isinstance(kind, types.Array) and kind.layout == "C"
    return Rows(kind.dtype, kind.ndim) if is_dense else kind


def _viewed(context: Any, builder: Any, kind: Any, address: Any) -> Any:
    builder.function.attributes.add("optsize")
    if isinstance(kind, types.Array) and kind != _view(kind):
        array = context.make_array(kind)(context, builder, ref=address)
        return cgutils.make_anonymous_struct(builder, [array.data, array.shape])
    return address if isinstance(kind, types.BaseNamedTuple) else builder.load(address)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Fields

    def generic_resolve(self, kind: Fields, name: str) -> Any:
        return _view(kind.of[kind.of.fields.index(name)])


@lower_getattr_generic(Fields)
def _field(context: Any, builder: Any, kind: Fields, address: Any, name: str) -> Any:
    at = kind.of.fields.index(name)
    return _viewed(context, builder, kind.of[at], cgutils.gep_inbounds(builder, address, 0, at))


@type_callable(len)
def _len_type(_: Any) -> Typer:
    return lambda rows: types.intp if isinstance(rows, Rows) else None


@lower_builtin(len, Rows)
def _len(context: Any, builder: Any, call: Any, values: Any) -> Any:
    return builder.extract_value(values[0], [1, 0])


@type_callable(getitem)
def _get_type(_: Any) -> Typer:
    def typer(rows: Any, index: Any) -> Any:
        if not isinstance(rows, Rows):
            return None
        axes = rows.ndim - (len(index) if isinstance(index, types.BaseTuple) else 1)
        axes += isinstance(index, types.SliceType)
        return Rows(rows.dtype, axes) if axes else rows.dtype

    return typer


@lower_builtin(getitem, Rows, types.Any)
def _get(context: Any, builder: Any, call: Any, values: Any) -> Any:
    address, shape = _find(context, builder, call.args[1], *values)
    if shape:
        return cgutils.make_anonymous_struct(builder, [address, cgutils.pack_array(builder, shape)])
    return context.unpack_value(builder, call.return_type, address)


@type_callable(setitem)
def _set_type(_: Any) -> Typer:
    return lambda rows, index, item: types.none if isinstance(rows, Rows) else None


@lower_builtin(setitem, Rows, types.Any, types.Any)
def _set(context: Any, builder: Any, call: Any, values: Any) -> None:
    rows, index, item = call.args
    address, _ = _find(context, builder, index, *values[:2])
    value = context.cast(builder, values[2], item, rows.dtype)
    context.pack_value(builder, rows.dtype, value, address)


def _find(context: Any, builder: Any, kind: Any, rows: Any, index: Any) -> tuple[Any, list[Any]]:
    """The address that an index leads to, and the shape of what is there."""
    # The loops are too short to gain from unrolling or vectors, and this keeps both away.
    builder.function.attributes.add("optsize")
    data, shape = cgutils.unpack_tuple(builder, rows, 2)
    shape, sliced, places = cgutils.unpack_tuple(builder, shape), [], [(index, kind)]
    if isinstance(kind, types.BaseTuple):
        places = list(zip(cgutils.unpack_tuple(builder, index), kind, strict=True))
    elif isinstance(kind, types.SliceType):
        span = context.make_helper(builder, kind, index)
        sliced, places = [builder.sub(span.stop, span.start)], [(span.start, types.intp)]
    offset = cgutils.intp_t(0)
    for axis, length in enumerate(shape):
        offset = builder.mul(offset, length)
        if axis < len(places):
            offset = builder.add(offset, context.cast(builder, *places[axis], types.intp))
    return builder.gep(data, [offset], inbounds=True), sliced + shape[len(places) :]
