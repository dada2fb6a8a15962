"""The one decorator that turns a Python function into a compiled kernel."""

import logging
import threading
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast, overload

import numba
from numba.core import event
from numpy.typing import NDArray

from oddslab.jit.cache import cache_folder

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_config_lock = threading.Lock()


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inline: bool = False, allocates: bool = False) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, *, inline: bool = False, allocates: bool = False) -> Any:
    """Compile on first call, release the GIL while running, and keep the machine code on disk.

    `inline` merges a small helper into its callers. Kernels work on their caller's arrays and count no references,
    which keeps calls between them free; one that must create, copy or return an array says `allocates`.
    """

    def compile_lazily(function: Function) -> Function:
        options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        dispatcher = numba.njit(function, forceinline=inline, _nrt=allocates, **options)
        if not numba.config.DISABLE_JIT:
            _keep_on_disk(dispatcher, function.__module__)
        return cast(Function, dispatcher)

    return compile_lazily if function is None else compile_lazily(function)


def _keep_on_disk(dispatcher: Any, module: str) -> None:
    folder = cache_folder(module)
    if folder is None:
        return
    # Numba reads its cache setting once, at this point, so the user's own setting is put straight back.
    with _config_lock:
        users_setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_setting


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the first run's pause, once."""

    given = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if self.given or not module.startswith("oddslab."):
            return
        self.given = True
        outlook = (
            "later runs start at once"
            if cache_folder(module)
            else "set ODDSLAB_CACHE_DIR to a writable folder to keep the result"
        )
        logging.getLogger("oddslab").warning("Compiling for this machine, which takes some seconds; %s.", outlook)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
