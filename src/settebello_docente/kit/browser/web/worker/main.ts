// The web worker: it starts Python, then answers the calls of ../python.ts one at a time.
import { Clock } from "./clock";
import { startInterpreters } from "./interpreters";
import { Machine } from "./processes";

const SIGALRM = 14;
const PULSE_MS = 500;

export async function serve(wasm: string, python: string, reportsLines: boolean): Promise<void> {
  const { examiner, examinerInstance, guest, guestInstance } = await startInterpreters(
    wasm,
    python,
  );
  let lastPulse = 0;
  const pulse = () => {
    if (performance.now() - lastPulse < PULSE_MS) return;
    lastPulse = performance.now();
    postMessage({});
  };
  const machine = new Machine(guest, guestInstance, pulse);
  if (reportsLines) machine.reportLines((line) => postMessage({ line }));
  let [clock, allowed] = [new Clock(), 0];
  const host = {
    spawn: () => machine.spawn(),
    allow(seconds: number) {
      [clock, allowed] = [new Clock(), seconds];
    },
  };
  examinerInstance.onPoll(examiner, () => {
    if (++clock.polls % 16) return 0;
    pulse();
    if (!allowed || clock.seconds() < allowed) return 0;
    clock = new Clock();
    return SIGALRM;
  });
  const calls = examiner.pyimport("settebello.browser.calls");
  calls.start(host);
  const call = calls.call;
  self.onmessage = ({ data }) => postMessage(JSON.parse(call(data.name, data.arguments)));
  postMessage({ value: null });
}
