import { type Evidence, sessionName } from "../model/evidence.ts";

export function* oneHost(evidence: Evidence): Iterable<string> {
  for (const sessionId of evidence.heldTwice)
    yield `${sessionName(evidence, sessionId)} was prompted over ACP while a terminal had it open`;
}
