import { type Evidence, sessionName } from "../model/evidence.ts";

/** The agent hears the user's own answer to each request, and no yes that the user did not give. */
export function* permitted(evidence: Evidence): Iterable<string> {
  for (const { sessionId, toolCallId, permission } of evidence.shellCalls) {
    const name = `${toolCallId} of ${sessionName(evidence, sessionId)}`;
    const answers = evidence.deeds.filter(
      (deed) =>
        deed.do.startsWith("permit-") &&
        deed.sessionId === sessionId &&
        deed.toolCallId === toolCallId,
    );
    if (permission === "allowed" && !answers.some((deed) => deed.do === "permit-allow"))
      yield `${name} ran, though the user never allowed it`;
    if (permission === "waiting") yield `${name} still waits, and no daemon shows its request`;
    const taken = answers.find(({ doneAtMs }) => doneAtMs !== undefined);
    if (taken && permission !== (taken.do === "permit-allow" ? "allowed" : "refused"))
      yield `the daemon took the user's answer to ${name}, and the agent has it as ${permission}`;
  }
}
