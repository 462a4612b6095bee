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

/** A relayed turn begins only on the branch that its session's last turn left the checkout on. */
export function* checkout(evidence: Evidence): Iterable<string> {
  const { turns, deeds, daemonLapses } = evidence;
  for (const [sessionId, own] of Map.groupBy(turns, (turn) => turn.sessionId)) {
    // The public lane has no branch of its own, and a terminal has another rule.
    if (!evidence.sessions.has(sessionId ?? "")) continue;
    if (deeds.some((deed) => deed.do === "terminal" && deed.sessionId === sessionId)) continue;
    for (const [index, { text, beganOn }] of own.entries()) {
      // A daemon that failed or died may not have stored where the last turn ended.
      const earlier = own.slice(daemonLapses.length > 0 ? 0 : Math.max(0, index - 1), index);
      const isAtHome = earlier.some(({ endedOn = beganOn }) => endedOn === beganOn);
      if (index > 0 && text.includes("[GitHub]") && !isAtHome)
        yield `${sessionName(evidence, sessionId)} belongs on ${earlier.at(-1)?.endedOn}, and was prompted on ${beganOn}`;
    }
  }
}
