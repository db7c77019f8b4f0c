"""How the kernel is put through Numba.

Left to itself, Numba optimises and assembles each function together with all that it calls, so
the deepest code is compiled many times over. Here that happens once for each entry point. This
uses Numba's private API, so pyproject.toml bounds its version and test_compiling.py checks it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import numba.extending
from llvmlite import binding
from numba.core import codegen, compiler, event, registry, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager

from eights.kernel.lowering import DirectLowering, RememberingContext

_numba: Any = numba  # Its own annotations are incomplete.

# Numba's cache would miss an edit to a function that is called from another file. The engine's
# constants need no place in the key, since they reach compiled code only through the rule tables.
_SOURCES: Final = sorted(Path(__file__).parent.rglob("*.py"))
_FINGERPRINT: Final = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


class _LinkOnlyLibrary(codegen.JITCodeLibrary):
    """Holds a helper's LLVM code until an entry point links it in."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(codegen.JITCodeLibrary):
    """Optimised once, where Numba does it twice. The kernel's loops are too short to unroll."""

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        options = binding.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
        builder = binding.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class _ShortPipeline(compiler.CompilerBase):
    """Without Numba's passes for closures, `with`, array expressions and other unused features."""

    def define_pipelines(self) -> list[Any]:
        state: Any = self.state
        state.typingctx = _typing_context()
        state.typingctx.refresh()
        if state.library is None:
            state.library = _EntryLibrary(state.targetctx.codegen(), "kernel")  # type: ignore[no-untyped-call]
            state.library.enable_object_caching()
        passes: Any = PassManager
        pipeline = passes("kernel")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            DirectLowering,
            typed_passes.NoPythonBackend,
        ):
            pipeline.add_pass(each)
        pipeline.finalize()
        return [pipeline]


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
    function.__qualname__ += f"_{_FINGERPRINT}"  # The name is the cache's key.
    # Without Numba's runtime nothing counts references, and code that allocates fails to compile.
    options = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = _numba.njit(pipeline_class=_ShortPipeline, **options)(function)
    # Numba tries the package's folder, then the user's cache. With neither, each run compiles.
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    with _numba.core.event.install_listener("numba:compile", _CompileListener(on_compile)):
        dispatcher.compile(tuple(map(_numba.typeof, arguments)))
    return dispatcher


def register(
    function: Callable[..., Any], is_inlined: bool, emit: Callable[..., Any] | None, returns: str
) -> None:
    """Let compiled code call a `compiling.Helper`."""

    @wraps(function)  # Numba reads the parameters from the signature.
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
        return context.call_internal(builder, callee.fndesc, callee.signature, values)

    _numba.extending.type_callable(function)(lambda _context: result_type)
    _numba.extending.lower_builtin(function, _numba.types.VarArg(_numba.types.Any))(lower)


@cache
def _typing_context() -> Any:
    return RememberingContext()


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
