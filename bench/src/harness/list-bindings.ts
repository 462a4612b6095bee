import type { Schemas } from "@homeward/sdk";
import type { Api } from "./sessions.ts";

/** The most that the peer allows. */
const PAGE_SIZE = 100;

export interface BoundSession {
  sessionId: string;
  prs?: { state?: string }[];
}

/** With no `If-None-Match`, so the whole list is sent each time. */
export async function listOurBindings(api: Api): Promise<BoundSession[]> {
  return (await api.send<Schemas["PrBindings"]>("GET", "/sessions/pr-bindings")).bindings;
}

export async function listPeerBindings(api: Api, workspace: string): Promise<BoundSession[]> {
  const path = `/workspace/${encodeURIComponent(workspace)}/sessions?size=${PAGE_SIZE}`;
  const sessions: BoundSession[] = [];
  let cursor: string | undefined;
  do {
    const query = cursor === undefined ? "" : `&cursor=${encodeURIComponent(cursor)}`;
    const page = await api.send<{ sessions: BoundSession[]; nextCursor?: string }>(
      "GET",
      path + query,
    );
    sessions.push(...page.sessions);
    cursor = page.nextCursor;
  } while (cursor !== undefined);
  return sessions;
}
