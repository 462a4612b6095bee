import { describeError } from "@homeward/base";
import type { Invariant } from "../simulation/index.ts";
import type { Checkout } from "./checkout.ts";
import { type Mutant, patchesOf } from "./mutant.ts";
import { type Subject, startSubject } from "./subject.ts";

export type Finding =
  | { result: "caught"; seed: number; tries: number; message: string; timeline?: string[] }
  | { result: "survived"; tries: number; brokeInstead: Invariant[] }
  /** Nothing was proved: the patch is stale, the mutant crashed, or the product fails unpatched. */
  | { result: "error"; message: string };

export interface Hunt {
  checkout: Checkout;
  /** The product with no patch. */
  control: Pick<Subject, "play">;
  /** The scenarios to try, in order. */
  seeds: number[];
  withTimeline: boolean;
}

/** Plays scenarios against the mutant until one breaks the invariant that it should. */
export async function hunt(mutant: Mutant, plan: Hunt): Promise<Finding> {
  await using subject = startSubject(plan.checkout, patchesOf(mutant));
  try {
    const finding = await search(subject, mutant.breaks, plan);
    if (finding.result !== "caught" || !plan.withTimeline) return finding;
    const { violations, timeline } = await subject.shrink(finding.seed, mutant.breaks);
    // Shrinking renumbers the comments and sessions that the message names.
    const { message } = violations.find(({ invariant }) => invariant === mutant.breaks) ?? finding;
    return { ...finding, message, timeline };
  } catch (error) {
    return { result: "error", message: describeError(error) };
  }
}

async function search(
  subject: Subject,
  breaks: Invariant,
  { control, seeds }: Hunt,
): Promise<Finding> {
  const brokeInstead = new Set<Invariant>();
  for (const [index, seed] of seeds.entries()) {
    const violations = await subject.play(seed);
    const crash = violations.find(({ invariant }) => invariant === "error");
    const decisive = crash ?? violations.find(({ invariant }) => invariant === breaks);
    if (decisive === undefined) {
      for (const { invariant } of violations) brokeInstead.add(invariant as Invariant);
      continue;
    }
    const [fault] = await control.play(seed);
    if (fault !== undefined) {
      const message = `Seed ${seed} fails with no patch too (${fault.invariant}): ${fault.message}`;
      return { result: "error", message };
    }
    if (crash) return { result: "error", message: `It crashes at seed ${seed}: ${crash.message}` };
    return { result: "caught", seed, tries: index + 1, message: decisive.message };
  }
  return { result: "survived", tries: seeds.length, brokeInstead: [...brokeInstead] };
}
