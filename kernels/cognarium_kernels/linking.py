"""Kernels that are optimised once, together with all their subroutines.

Left to itself, numba optimises each subroutine and makes machine code of it, and then does both
again in each caller, and in each caller's caller. Here a subroutine stays as unoptimised LLVM
code until a kernel links it in. That compiles sooner and runs faster. The rules of arithmetic
are those of `compiling`, so no result changes, and either module's kernels may call the other's
subroutines.

This leans on numba's compiler classes, which are not a stable interface. If a new numba breaks
it, the decorators of the same names in `compiling` can take the place of these.
"""

from typing import Any, cast

import numba
from llvmlite import binding
from numba.core import codegen, compiler
from numba.extending import register_jitable

from cognarium_kernels.compiling import OPTIONS, Function

# Nothing here is called from C.
OWN_OPTIONS = {**OPTIONS, "no_cfunc_wrapper": True}


class Unoptimised(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout


class Part(Unoptimised):
    """A subroutine's code, which never runs by itself."""

    def finalize(self) -> None:
        for function in self.get_defined_functions():
            function.linkage = binding.Linkage.linkonce_odr  # several callers may bring a copy
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        self._ensure_finalized()
        return self._final_module


class Whole(Unoptimised):
    """A kernel's code, with one private copy of everything that it calls."""

    def finalize(self) -> None:
        self.exported = {function.name for function in self.get_defined_functions()}
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self.exported:
                # LLVM may then drop the arrays that a subroutine is handed and never reads.
                function.linkage = binding.Linkage.internal
            elif function.name.startswith("_ZN7cpython"):
                # The unpacking of Python's arguments is long, and runs only once a call.
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")
        tuning = binding.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = False  # these kernels' loops are a few items long
        builder = binding.create_pass_builder(self.codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class PartCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        library = self.state.library = Part(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # Callers find a function's code by its entry point, which can be any built-in of its own.
        entry_point = object().__sizeof__
        context.insert_user_function(entry_point, result.fndesc, [library])
        return result._replace(entry_point=entry_point)


class WholeCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It releases the GIL and is cached on disk."""
    jit = numba.njit(cache=True, nogil=True, pipeline_class=WholeCompiler, **OWN_OPTIONS)
    return cast(Function, jit(function))


def subroutine(function: Function) -> Function:
    """Mark a function that is compiled as part of the kernels that call it."""
    return cast(Function, register_jitable(pipeline_class=PartCompiler, **OWN_OPTIONS)(function))
