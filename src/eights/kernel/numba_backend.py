"""How the kernel is put through Numba.

Left to itself, Numba optimises and assembles each function together with all that it calls, so
the deepest code is compiled many times over. Here that happens once for each entry point. This
uses Numba's private API, so pyproject.toml bounds its version and test_compiling.py checks it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import numba.extending
import numpy
from llvmlite import binding
from numba.core import codegen, compiler, event, registry, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager

from eights.kernel.lowering import DirectLowering, RememberingContext, call_directly

_numba: Any = numba  # Its own annotations are incomplete.

# Numba's cache would miss an edit to a function that is called from another file. The engine's
# constants need no place in the key, since they reach compiled code only through the rule tables.
_SOURCES: Final = sorted(Path(__file__).parent.rglob("*.py"))
_FINGERPRINT: Final = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


class _UnoptimisedLibrary(codegen.JITCodeLibrary):
    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout


class _LinkOnlyLibrary(_UnoptimisedLibrary):
    """Holds a helper's LLVM code until an entry point links it in."""

    def finalize(self) -> None:
        self._finalized = True


class _EntryLibrary(_UnoptimisedLibrary):
    """Optimised once, where Numba does it twice. The kernel's loops are too short to unroll."""

    def finalize(self) -> None:
        # Callers come before those that they call, or the linker would leave those out.
        self._linking_libraries = _callers_first(self._linking_libraries)
        super().finalize()  # type: ignore[no-untyped-call]

    def _optimize_final_module(self) -> None:
        options = binding.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _PlainPassManager(PassManager):
    """Numba's describes every argument's type for a log at each pass, and records' are long."""

    def _runPass(self, index: int, pss: Any, internal_state: Any) -> None:  # noqa: N802
        pss.run_pass(internal_state)


class _ShortPipeline(compiler.CompilerBase):
    """Without Numba's passes for closures, `with`, array expressions and other unused features."""

    def define_pipelines(self) -> list[Any]:
        state: Any = self.state
        state.typingctx = _typing_context()
        state.typingctx.refresh()
        if state.library is None:
            state.library = _EntryLibrary(state.targetctx.codegen(), "kernel")  # type: ignore[no-untyped-call]
            state.library.enable_object_caching()
        pipeline: Any = _PlainPassManager("kernel")  # type: ignore[no-untyped-call]
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            DirectLowering,
            typed_passes.NoPythonBackend,
        ):
            pipeline.add_pass(each)
        pipeline.finalize()
        return [pipeline]


class _SharedPipeline(_ShortPipeline):
    def define_pipelines(self) -> list[Any]:
        state: Any = self.state
        state.flags.noalias = True  # As for any helper.
        return super().define_pipelines()


class _CompileListener(event.Listener):
    def __init__(self, notify: Callable[[], object]) -> None:
        self._notify = notify

    def on_start(self, _event: object) -> None:
        self._notify()

    def on_end(self, _event: object) -> None:
        pass


def load(
    function: Callable[..., Any], arguments: tuple[Any, ...], on_compile: Callable[[], object]
) -> Any:
    """An entry point, ready for arguments like these, from the cache if that has it."""
    return _dispatcher(function, tuple(map(_numba.typeof, arguments)), on_compile, _ShortPipeline)


def share(
    function: Callable[..., Any], takes: tuple[Any, ...], on_compile: Callable[[], object]
) -> None:
    """Load a function as for an entry point, and let compiled code call it by name."""
    kinds = tuple(_numba.from_dtype(numpy.dtype(each)) for each in takes)
    callee = _dispatcher(function, kinds, on_compile, _SharedPipeline).overloads[kinds]
    name = function.__qualname__  # Numba's own name for it differs from one compile to the next.
    binding.add_symbol(name, callee.library.get_pointer_to_function(callee.fndesc.llvm_func_name))

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return call_directly(context, builder, name, callee.signature, values)

    _declare(function, lambda *_: callee.signature, lower)


def _dispatcher(
    function: Callable[..., Any], kinds: Any, on_compile: Callable[[], object], pipeline: type
) -> Any:
    function.__qualname__ += f"_{_FINGERPRINT}"  # The name is the cache's key.
    # Without Numba's runtime nothing counts references, and code that allocates fails to compile.
    options = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = _numba.njit(pipeline_class=pipeline, **options)(function)
    # Numba tries the package's folder, then the user's cache. With neither, each run compiles.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    with _numba.core.event.install_listener("numba:compile", _CompileListener(on_compile)):
        dispatcher.compile(kinds)
    return dispatcher


def register(
    function: Callable[..., Any], is_inlined: bool, emit: Callable[..., Any] | None, returns: str
) -> None:
    """Let compiled code call a `compiling.Helper`."""

    def result_type(*arguments: Any) -> Any:
        if emit:
            return getattr(_numba.types, returns)
        return _compile(function, is_inlined, _general(arguments)).signature.return_type

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if emit:
            result = emit(builder, *_as_pointers(context, builder, signature.args, values))
            return context.get_dummy_value() if result is None else result
        callee = _compile(function, is_inlined, _general(signature.args))
        context.add_linking_libs([callee.library])
        return call_directly(context, builder, callee.fndesc.mangled_name, callee.signature, values)

    _declare(function, result_type, lower)


def _declare(function: Callable[..., Any], typer: Any, lower: Callable[..., Any]) -> None:
    # Numba reads the parameters from the signature.
    _numba.extending.type_callable(function)(lambda _context: wraps(function)(typer))
    _numba.extending.lower_builtin(function, _numba.types.VarArg(_numba.types.Any))(lower)


@cache
def _typing_context() -> Any:
    return RememberingContext()


def _callers_first(libraries: list[Any]) -> list[Any]:
    calls: dict[Any, list[Any]] = {}
    for library in (found := list(libraries)):
        if library not in calls:
            calls[library] = library._linking_libraries
            found += calls[library]
    return [*TopologicalSorter(calls).static_order()][::-1]


def _general(arguments: Any) -> tuple[Any, ...]:
    """A constant argument is an ordinary number, or each one would need its own compilation."""
    return tuple(map(_numba.types.unliteral, arguments))


def _as_pointers(context: Any, builder: Any, kinds: Any, values: Any) -> Iterator[Any]:
    for kind, value in zip(kinds, values, strict=True):
        is_array = isinstance(kind, _numba.types.Array)
        yield context.make_array(kind)(context, builder, value).data if is_array else value


@cache
def _compile(function: Callable[..., Any], is_inlined: bool, arguments: tuple[Any, ...]) -> Any:
    private: Any = compiler
    target, flags = registry.cpu_target, private.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", is_inlined
    flags.noalias = True  # No helper may be given the same writable memory twice.
    library = _LinkOnlyLibrary(target.target_context.codegen(), function.__qualname__)  # type: ignore[no-untyped-call]
    contexts = target.typing_context, target.target_context
    return private.compile_extra(
        *contexts, function, arguments, None, flags, {}, library, _ShortPipeline
    )
