import { type Evidence, sessionName } from "../model/evidence.ts";
import { type Call, fieldOf } from "../play/journal.ts";

export function* released(evidence: Evidence): Iterable<string> {
  const { calls, lapses, live, pinned, isInProcess } = evidence;
  const wakes = calls.filter(({ route }) => route === "resume" || route === "create");
  const detachesOf = (clientId: unknown): Call[] =>
    calls.filter((call) => call.route === "detach" && call.clientId === clientId);

  for (const { step, heard } of wakes) {
    const clientId = fieldOf(heard, "clientId");
    const mayHaveForgotten = lapses.some((lapse) => lapse.step === step);
    if (clientId === undefined || mayHaveForgotten || detachesOf(clientId).length > 0) continue;
    yield `the client that woke ${sessionName(evidence, String(fieldOf(heard, "sessionId")))} was never detached`;
  }

  // A client that was lost expires in the daemon's own time, which only a virtual clock can skip.
  const lost = wakes
    .filter(
      ({ served }) =>
        !detachesOf(fieldOf(served, "clientId")).some((call) => call.served?.status === 204),
    )
    .map(({ served }) => fieldOf(served, "sessionId"));
  for (const sessionId of new Set([...pinned, ...live])) {
    if (isInProcess || !lost.includes(sessionId))
      yield `${sessionName(evidence, sessionId)} stayed live with nothing to do`;
  }
}
