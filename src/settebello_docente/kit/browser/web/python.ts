// Calls the functions of settebello.browser, in a worker, so that the page never waits for Python.
import { unpacked } from "./payload";

// Under file:// a module worker can only start from a data: address.
const BOOTSTRAP = `onmessage = ({ data: [code, ...parts] }) =>
  import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))
    .then((worker) => worker.serve(...parts))
    .catch((error) => postMessage({ broken: String(error) }))`;
const BROKEN =
  "Python non riesce a funzionare in questo browser. Il tuo lavoro è al sicuro: ricarica la " +
  "pagina, o aprila con una versione recente di Chrome, Edge, Firefox o Safari.";

function payload(name: string): string {
  return document.getElementById(`payload-${name}`)?.textContent ?? "";
}

export class Python {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** `name` is `module.function`. It rejects with an Error whose message is for the student. */
  call<Value>(name: string, parameters: object = {}): Promise<Value> {
    return this.inTurn(async () => {
      const worker = this.worker ?? (await this.start());
      return this.ask<Value>(worker, { name, arguments: JSON.stringify(parameters) });
    });
  }

  /** Starts a fresh Python, once the calls under way have ended. */
  restart(): void {
    this.inTurn(() => {
      this.stop();
      return this.start();
    });
  }

  private inTurn<Value>(job: () => Promise<Value>): Promise<Value> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => {});
    return result;
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async start(): Promise<Worker> {
    const code = await (await unpacked(payload("worker"))).text();
    const address = `data:text/javascript,${encodeURIComponent(BOOTSTRAP)}`;
    const worker = new Worker(address, { type: "module" });
    this.worker = worker;
    await this.ask(worker, [code, payload("wasm"), payload("python")]);
    return worker;
  }

  private ask<Value>(worker: Worker, message: unknown): Promise<Value> {
    return new Promise((resolve, reject) => {
      const broken = (why: string) => {
        this.stop();
        reject(new Error(`${BROKEN} (${why})`));
      };
      worker.onerror = (event) => broken(event.message);
      worker.onmessage = ({ data }) => {
        if ("value" in data) resolve(data.value);
        if ("error" in data) reject(new Error(data.error));
        if ("broken" in data) broken(data.broken);
      };
      worker.postMessage(message);
    });
  }
}
