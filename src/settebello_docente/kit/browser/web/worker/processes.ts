// Processes, on one interpreter: each is an image of its memory, so a fresh one costs a copy and
// killing one costs nothing. settebello/browser/host.py describes them, and guest.py runs in them.
import type { PyodideAPI } from "pyodide";
import { Clock } from "./clock";
import { type Emscripten, emscripten, type Instance } from "./emscripten";
import { StackGuard } from "./stack";

const MEMORY_BYTES = 300 << 20;
const TICK_SECONDS = 0.02;
const WATCH_SECONDS = 0.04;
const SIGUSR2 = 12;
const DECODER = new TextDecoder();
const KILLED = new Error("killed");

interface Image {
  memory: Uint8Array;
  streams: unknown[];
}

interface Owner {
  onTick(): void;
  onQuestion(written: string): string;
}

export class Machine {
  readonly module: Emscripten;
  readonly fresh: Image;
  readonly step: number;
  /** The process whose image is in the interpreter. */
  loaded: Process | undefined;
  private spawned = 0;

  constructor(pyodide: PyodideAPI, instance: Instance, pulse: () => void) {
    this.module = emscripten(pyodide);
    const { FS } = this.module;
    const device = FS.makedev(100, 0);
    FS.registerDevice(device, {
      read: (_, heap, at, length) => this.loaded?.read(heap.subarray(at, at + length)) ?? 0,
      write: (_, heap, at, length) => this.loaded?.write(heap.subarray(at, at + length)) ?? 0,
      close() {
        throw KILLED;
      },
    });
    FS.mkdev("/dev/owner", device);
    const { memory } = instance;
    const grow = memory.grow.bind(memory);
    memory.grow = (pages: number) => {
      if (memory.buffer.byteLength + (pages << 16) > MEMORY_BYTES) throw new RangeError();
      return grow(pages);
    };
    this.step = pyodide.runPython("gc.freeze(); gc.enable(); id(settebello.browser.guest.step)");
    const stack = new StackGuard(this.module);
    instance.onPoll(pyodide, () => {
      stack.look();
      return this.loaded?.poll(pulse) ?? 0;
    });
    this.fresh = this.image();
  }

  spawn(): Process {
    return new Process(this, `/tmp/settebello-${++this.spawned}/scratch`);
  }

  /** Later processes report each line of the student's as they reach it. */
  reportLines(report: (line: string) => void): void {
    const { FS } = this.module;
    const device = FS.makedev(100, 1);
    FS.registerDevice(device, {
      write(_, heap, at, length) {
        report(DECODER.decode(heap.subarray(at, at + length)));
        return length;
      },
    });
    FS.mkdev("/dev/lines", device);
  }

  image(): Image {
    const { HEAPU8, FS } = this.module;
    return { memory: HEAPU8.slice(0, this.module._sbrk(0)), streams: [...FS.streams] };
  }

  load(image: Image, folder: string): void {
    const { HEAPU8, FS } = this.module;
    HEAPU8.set(image.memory);
    FS.streams = [...image.streams];
    FS.currentPath = folder;
  }

  empty(folder: string): void {
    const { FS } = this.module;
    const { node } = FS.lookupPath(folder);
    for (const [name, inner] of Object.entries(node.contents)) {
      FS.destroyNode(inner);
      delete node.contents[name];
    }
  }
}

export class Process {
  private readonly clock = new Clock();
  private image: Image;
  private remembered: Image | undefined;
  private owner: Owner | undefined;
  private alive = true;
  private inbox = "";
  private outbox = "";
  private nextTick = TICK_SECONDS;
  private deadline = Infinity;
  private signal = 0;

  constructor(
    private readonly machine: Machine,
    private readonly folder: string,
  ) {
    this.image = machine.fresh;
    machine.module.FS.mkdirTree(folder);
    machine.module.FS.writeFile(`${folder}.trace`, "");
  }

  send(message: string, onTick: Owner["onTick"], onQuestion: Owner["onQuestion"]): string {
    if (!this.alive) return "";
    const { module, step } = this.machine;
    const [outer, stack] = [this.owner, module.stackSave()];
    this.takeTurn();
    this.owner = { onTick, onQuestion };
    this.inbox = message;
    if (!outer) this.deadline = Infinity;
    this.clock.run(true);
    try {
      const state = module._PyGILState_Ensure();
      if (!module._PyObject_CallNoArgs(step)) throw KILLED;
      module._PyGILState_Release(state);
    } catch {
      // Or the browser's own stack has overflowed.
      this.alive = false;
      module.stackRestore(stack);
    }
    this.clock.run(false);
    this.owner = outer;
    return this.takeOutbox();
  }

  seconds = () => this.clock.seconds();

  interrupt(): void {
    this.signal = SIGUSR2;
    this.deadline = this.seconds() + WATCH_SECONDS;
  }

  kill(): void {
    this.alive = false;
  }

  trace(): string {
    return DECODER.decode(this.machine.module.FS.readFile(`${this.folder}.trace`));
  }

  emptyFolder(): void {
    this.machine.empty(this.folder);
  }

  remember(): void {
    this.remembered = this.machine.loaded === this ? this.machine.image() : this.image;
  }

  rewind(): void {
    if (this.machine.loaded === this) this.machine.loaded = undefined;
    this.image = this.remembered ?? this.machine.fresh;
    this.alive = true;
    this.signal = 0;
  }

  close(): void {
    this.kill();
    this.emptyFolder();
    this.machine.module.FS.writeFile(`${this.folder}.trace`, "");
    this.image = this.machine.fresh;
    this.remembered = undefined;
  }

  poll(pulse: () => void): number {
    if (++this.clock.polls % 16 === 0 && this.seconds() > this.nextTick) {
      this.nextTick = this.seconds() + TICK_SECONDS;
      if (this.seconds() > this.deadline) throw KILLED;
      pulse();
      this.owner?.onTick();
    }
    const signal = this.signal;
    this.signal = 0;
    return signal;
  }

  read(target: Int8Array): number {
    if (!this.inbox) {
      this.clock.run(false);
      const answer = this.owner?.onQuestion(this.takeOutbox());
      this.clock.run(true);
      if (!answer || !this.alive) throw KILLED;
      this.inbox = answer;
    }
    const length = Math.min(target.length, this.inbox.length);
    for (let at = 0; at < length; at++) target[at] = this.inbox.charCodeAt(at);
    this.inbox = this.inbox.slice(length);
    return length;
  }

  write(data: Int8Array): number {
    this.outbox += DECODER.decode(data);
    return data.length;
  }

  private takeOutbox(): string {
    const written = this.outbox;
    this.outbox = "";
    return written;
  }

  private takeTurn(): void {
    const { machine } = this;
    if (machine.loaded === this) return;
    if (machine.loaded?.alive) machine.loaded.image = machine.image();
    machine.load(this.image, this.folder);
    machine.loaded = this;
  }
}
