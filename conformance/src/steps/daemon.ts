import { describeError } from "@homeward/base";
import { accepted } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { NotOffered, Violation } from "../harness/check.ts";
import { waitUntilServing } from "../harness/run-case.ts";

export async function needFeature(context: CaseContext, feature: string): Promise<void> {
  const { features } = accepted(await context.send("getCapabilities"));
  if (!features.includes(feature)) throw new NotOffered(`the optional feature ${feature}`);
}

/** Ends the daemon, with SIGKILL unless told otherwise, and starts it on the same data. */
export async function restart(
  context: CaseContext,
  end: "kill" | "stop" = "kill",
  variables?: Record<string, string>,
): Promise<void> {
  await context.daemon()[end]();
  await startAgain(context, variables);
}

/** The same command has started it before, so if it does not come back the fault is its own. */
export async function startAgain(
  context: CaseContext,
  variables?: Record<string, string>,
): Promise<void> {
  await context
    .daemon()
    .start(variables)
    .catch((error: unknown) => {
      if (variables) throw error;
      throw new Violation(`The daemon did not start again on its data. ${describeError(error)}`);
    });
  await waitUntilServing(context);
}
