// A browser tells no CPU time, so work is counted: a slow computer then changes no verdict.
const SECONDS_PER_POLL = 4e-6;
// For work that goes on inside built-in functions, where Python seldom polls.
const SLOWNESS = 5;

/** Work, as the seconds that a native Python would have taken. */
export class Clock {
  polls = 0;
  private elapsed = 0;
  private since: number | undefined;

  run(running: boolean): void {
    const now = performance.now();
    this.elapsed += now - (this.since ?? now);
    this.since = running ? now : undefined;
  }

  seconds(): number {
    this.run(this.since !== undefined);
    return Math.max(this.polls * SECONDS_PER_POLL, this.elapsed / 1000 / SLOWNESS);
  }
}
