"""How every kernel is compiled.

No `fastmath` flag is set, because even `contract` makes results differ between CPUs.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without numba's reference counting (`_nrt`),
# which would otherwise touch every array of a state on every call.
OPTIONS = {"error_model": "numpy", "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile an entry point that Python calls. It releases the GIL and is cached on disk."""
    return cast(Function, numba.njit(cache=True, nogil=True, **OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Mark a function that is compiled as part of the kernels that call it."""
    return cast(Function, register_jitable(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A subroutine that is pasted into its callers. Only such a one may return a slice."""
    return cast(Function, numba.njit(inline="always")(function))
