"""All that the judge uses of wasmtime's Python package beyond its documented interface.

Its `add_func` looks up the function's types again at every call, which costs as much as the
request that is carried. This goes to the C API below it, for one signature: string to string.
"""

from collections.abc import Callable
from ctypes import (
    CFUNCTYPE,
    PYFUNCTYPE,
    Structure,
    c_char_p,
    c_size_t,
    c_uint8,
    c_void_p,
    cast,
    string_at,
)

from wasmtime import _ffi as ffi
from wasmtime.component import Linker


class _String(Structure):
    """A wasmtime_component_val_t that holds a string."""

    _fields_ = (("kind", c_uint8), ("size", c_size_t), ("data", c_void_p))


_STRING = ffi.WASMTIME_COMPONENT_STRING.value
_TEXT_OFFSET = _String.size.offset
_new_text = PYFUNCTYPE(None, c_void_p, c_size_t, c_char_p)(("wasm_byte_vec_new", ffi.dll))
_new_error = PYFUNCTYPE(c_size_t, c_char_p)(("wasmtime_error_new", ffi.dll))
_Callback = CFUNCTYPE(c_size_t, *[c_size_t] * 7)
_NO_FINALIZER = CFUNCTYPE(None, c_void_p)()


class Import:
    """A function that instances can call, with UTF-8 each way. It must outlive the linker's use.

    If it raises, the instance stops with a WasmtimeError, and `error` tells why.
    """

    def __init__(self, linker: Linker, name: bytes, function: Callable[[bytes], bytes]) -> None:
        self.error: Exception | None = None
        self._function = function
        self._callback = _Callback(self._call)
        callback = cast(self._callback, ffi.wasmtime_component_func_callback_t)
        with linker.root() as root:
            failed = ffi.wasmtime_component_linker_instance_add_func(
                root.ptr(), name, len(name), callback, None, _NO_FINALIZER
            )
        assert not failed

    def _call(
        self, _data: int, _store: int, _type: int, given: int, _n: int, result: int, _m: int
    ) -> int:
        try:
            argument = _String.from_address(given)
            text = self._function(string_at(argument.data, argument.size))
        except Exception as error:
            self.error = error
            return int(_new_error(b"stopped by the host"))
        _new_text(result + _TEXT_OFFSET, len(text), text)
        _String.from_address(result).kind = _STRING
        return 0
