"""A worker inside WebAssembly, which is confined in the same way on every system.

cache.py     finds the compiled interpreter, or has it built
builder.py   the process that builds it
launcher.py  the trusted side: starts a host process and gets workers from it
host.py      that process: wasmtime, and a fresh instance for each worker
callback.py  the call from an instance to the host
boot.py      all of our code that is frozen into the interpreter
guest.py     the worker's start inside an instance

The students' kit leaves this package out.
"""
