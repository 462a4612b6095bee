import { type Evidence, sessionName } from "../model/evidence.ts";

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
