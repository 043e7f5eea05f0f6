// What checking.py says of a program. Rules, hints, `html` and `output` are HTML, already escaped.
export interface Step {
  level: string;
  rule: string;
  unwritten: boolean;
  html: string;
  summary: string;
  message: string;
  lines: number[];
  hints: string[];
}

export interface Verdict {
  levels: Record<string, { rule: string; passed: boolean }[]>;
  /** Python could not read the file, so no test ran. */
  unreadable: boolean;
  notices: string[];
  step: Step | null;
  output: string;
  praise: string;
}

export function score(verdict: Verdict, level: string): [passed: number, total: number] {
  const tests = verdict.levels[level] ?? [];
  return [tests.filter((test) => test.passed).length, tests.length];
}
