import type { Schemas } from "@homeward/sdk";
import { type Evidence, sessionName } from "../model/evidence.ts";
import { type Deed, fieldOf } from "../play/journal.ts";

/** A session gets the pull request that its agent opened, through outages and crashes, and no other. */
export function* autoBound(evidence: Evidence): Iterable<string> {
  const { deeds, sessions, lastRows, calls } = evidence;
  if (!deeds.some((deed) => deed.do.startsWith("gh-"))) return;
  const served = calls
    .filter(({ route }) => route === "snapshot")
    .flatMap((call) => (fieldOf(call.served, "bindings") ?? []) as Schemas["PrBinding"][]);
  for (const { sessionId, prs } of [...served, ...lastRows]) {
    const isChannel = sessions.get(sessionId)?.sourceType === "channel";
    const causes = deeds.filter(
      (deed) =>
        deed.sessionId === sessionId &&
        (deed.do === "bind" || (deed.do === "gh-creates" && !isChannel)),
    );
    for (const { number } of prs) {
      if (!causes.some(({ subject }) => subject === number - 1))
        yield `${sessionName(evidence, sessionId)} is bound to #${number}, and nothing that it did calls for that`;
    }
  }

  for (const deed of deeds.filter((each) => isOwedBinding(evidence, each))) {
    const row = lastRows.find(({ sessionId }) => sessionId === deed.sessionId);
    if (!row?.prs.some(({ url }) => url === deed.url))
      yield `${sessionName(evidence, deed.sessionId)} opened ${deed.url}, and is not bound to it`;
  }
}

/** The call ran to its end, the session is still listed, and gh still knows the link as an open one. */
function isOwedBinding({ deeds, sessions, pulls, github }: Evidence, deed: Deed): boolean {
  const { sessionId = "", subject = 0, atMs } = deed;
  if (deed.do !== "gh-creates" || !deed.toolCallId || !deed.doneAtMs) return false;
  const pull = pulls[subject];
  const isUndone = deeds.some(
    (other) =>
      other.sessionId === sessionId &&
      (["archive", "delete"].includes(other.do) ||
        (other.do === "unbind" && other.subject === subject)),
  );
  const staysOpen =
    pull?.model.state === "OPEN" &&
    !github.happenings.some(
      (each) => each.kind === "state-changed" && each.subject === pull.model && each.atMs >= atMs,
    );
  const isListed = !["channel", "agent"].includes(sessions.get(sessionId)?.sourceType ?? "");
  return isListed && !isUndone && staysOpen && pull.url === deed.url;
}
