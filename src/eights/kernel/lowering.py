"""Shorter ways through Numba's typing and lowering, for the few things that kernel code does.

Like numba_backend.py, it uses Numba's private API. The time that a compile takes goes by the number
of LLVM instructions, and these ways write about half as many.
"""

from functools import cache
from operator import getitem, gt, lt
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
        if getattr(func, "typing_key", None) in (min, max):
            kind = self.unify_types(*map(_types.unliteral, args))  # type: ignore[no-untyped-call]
            return kind(*[kind] * len(args))
        key = (func, tuple(args))
        if kws or self._signatures.get(key) is None:
            self._signatures[key] = super().resolve_function_type(func, args, kws)  # type: ignore[no-untyped-call]
        return self._signatures[key]


class _Lower(lowering.Lower):
    """Kernel code raises nothing, and a record's list takes no negative index."""

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        this: Any = self
        if expr.op in ("getattr", "getiter", "iternext", "pair_first", "pair_second"):
            kind, value = this.typeof(expr.value.name), this.loadvar(expr.value.name)
            if isinstance(kind, _types.Record):
                return self._member(kind, value, expr.attr, resty)
            if isinstance(kind, _types.RangeType):
                return self._start_range(kind, value, resty)
            if isinstance(kind, _types.RangeIteratorType):
                return self._next_in_range(kind, value, resty)
            if isinstance(kind, _types.Pair):
                return this.builder.extract_value(value, int(expr.op == "pair_second"))
        return super().lower_expr(resty, expr)  # type: ignore[no-untyped-call]

    def lower_call(self, resty: Any, expr: Any) -> Any:
        this: Any = self
        function, signature = this.typeof(expr.func.name), this.fndesc.calltypes[expr]
        builder, kind = this.builder, signature.return_type
        if expr.kws or expr.vararg or not isinstance(function, _types.Function):
            return super().lower_call(resty, expr)  # type: ignore[no-untyped-call]
        if function.typing_key in (min, max):
            result, *others = (this._cast_var(each, kind) for each in expr.args)
            beats = _operator(this.context, lt if function.typing_key is min else gt, (kind, kind))
            for other in others:
                result = builder.select(beats(builder, [other, result]), other, result)
        else:
            values = [*map(this._cast_var, expr.args, signature.args)]
            result = this.context.get_function(function, signature)(builder, values)
        return this.context.cast(builder, result, kind, resty)

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        this: Any = self
        signature = this.fndesc.calltypes[expr]
        operands = [*map(this._cast_var, (expr.lhs, expr.rhs), signature.args)]
        result = _operator(this.context, op, signature.args)(this.builder, operands)
        return this.context.cast(this.builder, result, signature.return_type, resty)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        this: Any = self
        if not _is_element(*signature.args):
            operands = [*map(this._cast_var, (value, index), signature.args)]
            found = _operator(this.context, getitem, signature.args)(this.builder, operands)
            return this.context.cast(this.builder, found, signature.return_type, resty)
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
        if isinstance(inst, ir.Assign):
            value = this.lower_assign(this.typeof(inst.target.name), inst)
            return this.storevar(value, inst.target.name)
        if not isinstance(inst, ir.SetAttr):
            return super().lower_inst(inst)  # type: ignore[no-untyped-call]
        record = this.typeof(inst.target.name)
        address = self._member_address(record, this.loadvar(inst.target.name), inst.attr)
        self._store(inst.value, record.typeof(inst.attr), address)
        return None

    def _member_address(self, record: Any, value: Any, name: str) -> Any:
        this: Any = self
        kind = record.typeof(name)
        element = kind.dtype if isinstance(kind, _types.NestedArray) else kind
        stored = this.context.get_data_type(element)
        return _llvm.get_record_member(this.builder, value, record.offset(name), stored)

    def _member(self, record: Any, value: Any, name: str, resty: Any) -> Any:
        this: Any = self
        kind, address = record.typeof(name), self._member_address(record, value, name)
        if isinstance(kind, _types.NestedArray):
            sizes = {"nitems": kind.nitems, "shape": kind.shape, "strides": kind.strides}
            member = self._struct(kind, **sizes, itemsize=kind.strides[-1], data=address)
        else:
            member = this.context.unpack_value(this.builder, kind, address)
        return this.context.cast(this.builder, member, kind, resty)

    def _start_range(self, kind: Any, value: Any, iterator: Any) -> Any:
        this: Any = self
        start, stop, step = self._fields(kind, value, "start", "stop", "step")
        counter = _llvm.alloca_once_value(this.builder, start)
        return self._struct(iterator, iter=counter, stop=stop, step=step)

    def _next_in_range(self, kind: Any, value: Any, pair: Any) -> Any:
        this: Any = self
        counter, stop, step = self._fields(kind, value, "iter", "stop", "step")
        builder = this.builder
        number = builder.load(counter)
        builder.store(builder.add(number, step, flags=["nsw"]), counter)
        is_rising = builder.icmp_signed(">", step, step.type(0))
        below, above = (builder.icmp_signed(test, number, stop) for test in "<>")
        return self._struct(pair, first=number, second=builder.select(is_rising, below, above))

    def _struct(self, kind: Any, **fields: Any) -> Any:
        """A value of this type, with zeros in the other fields."""
        this: Any = self
        model = this.context.data_model_manager[kind]
        by_place = {model.get_field_position(name): value for name, value in fields.items()}
        known = {at: value for at, value in by_place.items() if isinstance(value, int | tuple)}
        layout = model.get_value_type()
        struct = layout([known.get(at) for at in range(len(layout.elements))])
        for place in by_place.keys() - known.keys():
            struct = this.builder.insert_value(struct, by_place[place], place)
        return struct

    def _fields(self, kind: Any, value: Any, *names: str) -> list[Any]:
        this: Any = self
        model = this.context.data_model_manager[kind]
        return [this.builder.extract_value(value, model.get_field_position(name)) for name in names]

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
        [data] = self._fields(kind, this.loadvar(array.name), "data")
        builder.assume(builder.icmp_unsigned("<", place, place.type(kind.nitems)))
        return builder.gep(data, [place], inbounds=True)


_PAIR = _types.UniTuple(_types.intp, 2)


def call_directly(context: Any, builder: Any, name: str, signature: Any, values: Any) -> Any:
    """Call a compiled helper, and do not ask whether it raised."""
    layout = context.call_conv.get_function_type(signature.return_type, signature.args)
    function = _llvm.get_or_insert_function(builder.module, layout, name)
    slot, exception = _llvm.alloca_once(builder, layout.args[0].pointee), builder.function.args[1]
    arguments = context.get_arg_packer(signature.args).as_arguments(builder, values)
    builder.call(function, [slot, exception, *arguments])
    return context.get_returned_value(builder, signature.return_type, builder.load(slot))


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
