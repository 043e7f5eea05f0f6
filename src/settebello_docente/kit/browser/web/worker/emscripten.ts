// All that the page uses of Pyodide beyond its documented interface. The version is pinned.
import type { PyodideAPI } from "pyodide";

export interface Emscripten {
  HEAPU8: Uint8Array;
  _sbrk(increment: 0): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  _PyGILState_Ensure(): number;
  _PyGILState_Release(state: number): void;
  _PyObject_CallNoArgs(callable: number): number;
  _PyThreadState_Get(): number;
  _PyUnstable_ThreadState_SetStackProtection(state: number, low: number, size: number): number;
  FS: FileSystem;
}

interface Device {
  read(stream: unknown, heap: Int8Array, offset: number, length: number): number;
  write(stream: unknown, heap: Int8Array, offset: number, length: number): number;
  close(): void;
}

export interface FileSystem {
  streams: unknown[];
  currentPath: string;
  makedev(major: number, minor: number): number;
  registerDevice(number: number, device: Partial<Device>): void;
  mkdev(path: string, number: number): void;
  mkdirTree(path: string): void;
  writeFile(path: string, content: string): void;
  readFile(path: string): Uint8Array;
  lookupPath(path: string): { node: FileNode };
  destroyNode(node: FileNode): void;
}

interface FileNode {
  contents: Record<string, FileNode>;
}

export function emscripten(pyodide: PyodideAPI): Emscripten {
  return (pyodide as unknown as { _module: Emscripten })._module;
}

/** An interpreter's instance of WebAssembly. */
export class Instance {
  memory!: WebAssembly.Memory;
  /**
   * Python asks for signals every 50 calls or turns of a loop. This returns a signal's number, or
   * 0; if it throws, the exception unwinds Python's whole stack.
   */
  private poll = () => 0;

  /** The next interpreter to start will be this one, from code that is already compiled. */
  constructor(module: WebAssembly.Module) {
    WebAssembly.instantiateStreaming = async (_, imports = {}) => {
      imports.env._Py_CheckEmscriptenSignals_Helper = () => this.poll();
      const instance = await WebAssembly.instantiate(module, imports);
      this.memory = (instance.exports.memory ?? imports.env.memory) as WebAssembly.Memory;
      return { module, instance };
    };
  }

  onPoll(pyodide: PyodideAPI, poll: () => number): void {
    this.poll = poll;
    pyodide.setInterruptBuffer(new Int32Array(1)); // or Python would never ask
  }
}
