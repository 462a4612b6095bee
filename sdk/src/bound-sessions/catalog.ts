import type { Client, Schemas } from "../client.ts";
import { DaemonError } from "../daemon-error.ts";
import { answerTo, dataOf } from "../unwrap.ts";
import { readSnapshot } from "./read-snapshot.ts";

const NOT_MODIFIED = 304;

type Snapshot = Schemas["PrBindings"];

/** The daemon's bindings, and what they tell of where to wake each session. */
export interface Catalog {
  list(): Promise<Snapshot>;
  /** Asks the daemon if need be. No directory means that a complete snapshot names none. */
  findCwd(sessionId: string): Promise<string | undefined>;
  forgetCwd(sessionId: string): void;
}

export function createCatalog(client: Client): Catalog {
  const cwds = new Map<string, string>();
  let latest: { etag: string; snapshot: Snapshot } | undefined;

  async function list(): Promise<Snapshot> {
    // Another call may replace `latest` meanwhile, and a 304 speaks of the tag that we sent.
    const known = latest;
    const header = known === undefined ? {} : { "If-None-Match": known.etag };
    const answer = await answerTo(client.GET("/sessions/pr-bindings", { params: { header } }));
    if (answer.response.status === NOT_MODIFIED && known !== undefined) return known.snapshot;

    const snapshot = readSnapshot(dataOf(answer));
    const etag = answer.response.headers.get("ETag");
    latest = etag === null ? undefined : { etag, snapshot };
    if (!snapshot.partial) cwds.clear();
    for (const { sessionId, workspaceCwd } of snapshot.bindings) {
      if (workspaceCwd !== undefined) cwds.set(sessionId, workspaceCwd);
    }
    return snapshot;
  }

  async function findCwd(sessionId: string): Promise<string | undefined> {
    if (cwds.has(sessionId)) return cwds.get(sessionId);
    const { bindings, partial } = await list();
    const cwd = bindings.find((row) => row.sessionId === sessionId)?.workspaceCwd;
    if (cwd === undefined && partial) {
      throw new DaemonError(
        "The session is not live, and the daemon cannot tell now where to wake it: " +
          "its list of bindings is partial.",
      );
    }
    return cwd;
  }

  return { list, findCwd, forgetCwd: (sessionId) => void cwds.delete(sessionId) };
}
