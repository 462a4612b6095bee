import type { Invariant } from "../simulation/index.ts";

export interface Patch {
  /** From the root of the checkout. */
  file: string;
  /** Must occur in the file exactly once. */
  find: string;
  replace: string;
}

/** A plausible mistake, written as a change to the product's source. */
export interface Defect extends Patch {
  name: string;
  /** What the product then does wrong, in a sentence. */
  mistake: string;
  /** For a mistake that takes more than one change. */
  also?: Patch[];
}

export interface Mutant extends Defect {
  /** No other invariant counts as a catch. */
  breaks: Invariant;
}

export function patchesOf({ file, find, replace, also = [] }: Defect): Patch[] {
  return [{ file, find, replace }, ...also];
}
