import { type Evidence, promptName, sessionName } from "../model/evidence.ts";

export function* honest202(evidence: Evidence): Iterable<string> {
  const { prompts, missingTurns, deeds, daemonLapses, isDurable } = evidence;
  for (const prompt of prompts) {
    const { sessionId, admissions, sends } = prompt;
    const wasDeleted = deeds.some((deed) => deed.do === "delete" && deed.sessionId === sessionId);
    const wasKilled = daemonLapses.some(({ died, atMs }) => died && atMs >= sends[0].sentAtMs);
    if (wasDeleted || (wasKilled && !isDurable)) continue;
    for (const promptId of admissions.keys().filter((id) => missingTurns.has(id))) {
      const state = missingTurns.get(promptId)?.state ?? "unknown to the daemon";
      if (state === "failed" || state === "cancelled") continue;
      yield `${promptName(prompt)} got a 202 from ${sessionName(evidence, sessionId)} and reached no agent; its turn is ${state}`;
    }
  }
}
