/** A bound on our figure, as a multiple of the other one. */
export interface Target {
  bound: "below" | "at-most" | "at-least";
  ratio: number;
}

/** One of our figures beside another from the same run. Without a target it is there for context. */
export interface Comparison {
  what: string;
  unit: "ms" | "MiB" | "a second" | "";
  ours: number;
  against: string;
  theirs: number;
  target?: Target;
}

export interface Judged extends Comparison {
  /** Ours divided by theirs. Null when theirs is zero. */
  ratio: number | null;
  verdict: "met" | "missed" | null;
}

export function atMost(ratio: number): Target {
  return { bound: "at-most", ratio };
}

export function judge(comparison: Comparison): Judged {
  const { ours, theirs, target } = comparison;
  const ratio = theirs === 0 ? null : ours / theirs;
  if (target === undefined) return { ...comparison, ratio, verdict: null };
  return { ...comparison, ratio, verdict: holds(ours, theirs, target) ? "met" : "missed" };
}

function holds(ours: number, theirs: number, { bound, ratio }: Target): boolean {
  const limit = theirs * ratio;
  switch (bound) {
    case "below":
      return ours < limit;
    case "at-most":
      return ours <= limit;
    case "at-least":
      return ours >= limit;
  }
}
