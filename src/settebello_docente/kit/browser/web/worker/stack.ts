// Python cannot see the browser's own stack, which a method that calls itself through str() or
// len() overflows after some 250 levels. So such a recursion is made to raise RecursionError sooner.
// A fixed limit would also stop the compiler, on a long chain of `elif`.
import type { Emscripten } from "./emscripten";

const DEEP_BYTES = 56 << 10;
const ROOM_WHEN_DEEP = 24 << 10;
const WHOLE_BYTES = 4 << 20;

export class StackGuard {
  private readonly top: number;
  private isTight = false;

  constructor(private readonly module: Emscripten) {
    this.top = module.stackSave();
  }

  /** Called while Python code runs. */
  look(): void {
    const here = this.module.stackSave();
    if (this.top - here > DEEP_BYTES === this.isTight) return;
    this.isTight = !this.isTight;
    const low = this.isTight ? here - ROOM_WHEN_DEEP : this.top - WHOLE_BYTES;
    const state = this.module._PyThreadState_Get();
    this.module._PyUnstable_ThreadState_SetStackProtection(state, low, this.top - low);
  }
}
