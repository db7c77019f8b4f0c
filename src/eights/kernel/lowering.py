"""Shorter ways through Numba's typing and lowering, for the few things that kernel code does.

Like numba_backend.py, it uses Numba's private API. With the single optimisation pass there, it
takes a fifth off the compile and adds an eighth to the moves a second.
"""

from functools import cache
from typing import Any

from numba.core import cgutils, compiler_machinery, ir, lowering, typed_passes, types
from numba.core.typing.context import Context

_types: Any = types
_llvm: Any = cgutils


class RememberingContext(Context):
    """Numba tries every known form of an operator each time that it meets one."""

    def __init__(self) -> None:
        self._signatures: dict[Any, Any] = {}
        super().__init__()  # type: ignore[no-untyped-call]

    def resolve_function_type(self, func: Any, args: Any, kws: Any) -> Any:
        key = (func, tuple(args))
        if kws or self._signatures.get(key) is None:
            self._signatures[key] = super().resolve_function_type(func, args, kws)  # type: ignore[no-untyped-call]
        return self._signatures[key]


class _Lower(lowering.Lower):
    """A record's list takes no negative index, so an element's address is plain arithmetic."""

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        this: Any = self
        signature = this.fndesc.calltypes[expr]
        operands = [*map(this._cast_var, (expr.lhs, expr.rhs), signature.args)]
        result = _operator(this.context, op, signature.args)(this.builder, operands)
        return this.context.cast(this.builder, result, signature.return_type, resty)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        this: Any = self
        if not _is_element(*signature.args):
            return super().lower_getitem(resty, expr, value, index, signature)  # type: ignore[no-untyped-call]
        kind = signature.args[0].dtype
        element = this.context.unpack_value(this.builder, kind, self._address(value, index))
        return this.context.cast(this.builder, element, kind, resty)

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        if not _is_element(*signature.args[:2]):
            return super().lower_setitem(target_var, index_var, value_var, signature)  # type: ignore[no-untyped-call]
        self._store(value_var, signature.args[0].dtype, self._address(target_var, index_var))
        return None

    def lower_inst(self, inst: Any) -> Any:
        this: Any = self
        if not isinstance(inst, ir.SetAttr):
            return super().lower_inst(inst)  # type: ignore[no-untyped-call]
        record = this.typeof(inst.target.name)
        kind, offset = record.typeof(inst.attr), record.offset(inst.attr)
        stored = this.context.get_data_type(kind)
        address = _llvm.get_record_member(
            this.builder, this.loadvar(inst.target.name), offset, stored
        )
        self._store(inst.value, kind, address)
        return None

    def _store(self, variable: Any, kind: Any, address: Any) -> None:
        this: Any = self
        value = this._cast_var(variable, kind)
        if isinstance(kind, _types.Record):
            # Numba would load and store it a byte at a time.
            _llvm.raw_memmove(this.builder, address, value, _llvm.intp_t(1), kind.size, align=8)
        else:
            this.context.pack_value(this.builder, kind, value, address)

    def _address(self, array: Any, index: Any) -> Any:
        this: Any = self
        kind, builder = this.typeof(array.name), this.builder
        if kind.ndim == 1:
            place = this._cast_var(index, _types.intp)
        else:
            row, column = _llvm.unpack_tuple(builder, this._cast_var(index, _PAIR))
            place = builder.add(builder.mul(row, row.type(kind.shape[1])), column)
        data = builder.extract_value(this.loadvar(array.name), _data_field(this.context, kind))
        builder.assume(builder.icmp_unsigned("<", place, place.type(kind.nitems)))
        return builder.gep(data, [place], inbounds=True)


_PAIR = _types.UniTuple(_types.intp, 2)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)  # type: ignore[no-untyped-call]
class DirectLowering(typed_passes.NativeLowering):
    _name = "eights_direct_lowering"

    @property
    def lowering_class(self) -> Any:
        return _Lower


def _is_element(array: Any, index: Any) -> bool:
    """Whether this index picks one element of a list or a grid in a record."""
    places = index.types if isinstance(index, _types.BaseTuple) else (index,)
    is_whole = all(isinstance(place, _types.Integer) for place in places)
    return isinstance(array, _types.NestedArray) and is_whole and len(places) == array.ndim <= 2


@cache
def _operator(context: Any, operator: Any, arguments: Any) -> Any:
    function = context.typing_context.resolve_value_type(operator)
    return context.get_function(
        function, function.get_call_type(context.typing_context, arguments, {})
    )


@cache
def _data_field(context: Any, kind: Any) -> int:
    return int(context.data_model_manager[kind].get_field_position("data"))
