// Calls the functions of settebello.browser, in a worker, so that the page never waits for Python.
import { unpacked } from "./payload";

// Under file:// a module worker can only start from a data: address.
const BOOTSTRAP = `onmessage = ({ data: [code, ...parts] }) =>
  import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))
    .then((worker) => worker.serve(...parts))
    .catch((error) => postMessage({ broken: String(error) }))`;
const BROKEN =
  "Python non riesce a funzionare in questo browser. Scarica il tuo lavoro con «Consegna», poi " +
  "ricarica la pagina o aprila con una versione recente di Chrome, Edge o Firefox.";
// Python stops loops by itself, but not one inside a built-in function, such as a huge sum().
const SILENT_SECONDS = 8;

/** The student's code had to be stopped from outside, and all that Python held is lost. */
export class Stuck extends Error {
  constructor(
    readonly file: string,
    readonly line: number,
  ) {
    super();
  }
}

function payload(name: string): string {
  return document.getElementById(`payload-${name}`)?.textContent ?? "";
}

export class Python {
  /** Grows with each fresh Python. */
  generation = 0;
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /**
   * `name` is `module.function`. It rejects with an Error whose message is for the student.
   * `setUp` is the calls that a fresh Python needs before this one, to find where it sticks.
   */
  call<Value>(name: string, parameters: object = {}, setUp: [string, object][] = []) {
    return this.inTurn(async () => {
      try {
        return await this.send<Value>(name, parameters);
      } catch (error) {
        throw error instanceof Stuck ? await this.locate([...setUp, [name, parameters]]) : error;
      }
    });
  }

  /** Starts a fresh Python, once the calls under way have ended. */
  restart(): void {
    this.inTurn(() => this.start());
  }

  private async locate(calls: [string, object][]): Promise<Stuck> {
    let stuck = new Stuck("", 0);
    await this.start(true);
    try {
      for (const [name, parameters] of calls) await this.send(name, parameters);
    } catch (error) {
      if (error instanceof Stuck) stuck = error;
    }
    await this.start();
    stuck.message = await this.send("checking.stuck", { file: stuck.file, line: stuck.line });
    return stuck;
  }

  private inTurn<Value>(job: () => Promise<Value>): Promise<Value> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => {});
    return result;
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.generation++;
  }

  private async start(reportsLines = false): Promise<Worker> {
    this.stop();
    const code = await (await unpacked(payload("worker"))).text();
    const address = `data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`;
    const worker = new Worker(address, { type: "module" });
    this.worker = worker;
    await this.ask(worker, [code, payload("wasm"), payload("python"), reportsLines], Infinity);
    return worker;
  }

  private async send<Value>(name: string, parameters: object): Promise<Value> {
    const worker = this.worker ?? (await this.start());
    return this.ask(worker, { name, arguments: JSON.stringify(parameters) }, SILENT_SECONDS);
  }

  private ask<Value>(worker: Worker, message: unknown, patience: number): Promise<Value> {
    let [silence, place, timer] = [0, "0 ", 0];
    return new Promise<Value>((resolve, reject) => {
      const end = (error: Error) => {
        this.stop();
        reject(error);
      };
      // Counted, since the clock also runs while a laptop sleeps.
      timer = setInterval(() => {
        const [line, ...file] = place.split(" ");
        if (++silence > patience) end(new Stuck(file.join(" "), Number(line)));
      }, 1000);
      worker.onerror = (event) => end(new Error(`${BROKEN} (${event.message})`));
      worker.onmessage = ({ data }) => {
        [silence, place] = [0, data.line ?? place];
        if ("value" in data) resolve(data.value);
        if ("error" in data) reject(new Error(data.error));
        if ("broken" in data) end(new Error(`${BROKEN} (${data.broken})`));
      };
      worker.postMessage(message);
    }).finally(() => clearInterval(timer));
  }
}
