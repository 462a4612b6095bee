import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import { type Client, type Schemas, unwrap } from "@homeward/sdk";
import { clockTime } from "../terminal/words.ts";

type Session = Schemas["Session"];

const FOLLOW_UP_MS = 10 * SECOND_MS;
const FOLLOW_UP_POLL_MS = 50;

export function getSession(client: Client, id: string): Promise<Session> {
  return unwrap(client.GET("/session/{id}", { params: { path: { id } } }));
}

/** A turn ends before the daemon has asked whether it opened a pull request. This waits for that. */
export async function getSessionAfterTurn(client: Client, id: string): Promise<Session> {
  const deadline = Date.now() + FOLLOW_UP_MS;
  for (;;) {
    const session = await getSession(client, id);
    const isFollowingUp = session.busy && session.pendingTurns === 0 && !session.busyReason;
    if (!isFollowingUp || Date.now() > deadline) return session;
    await sleep(FOLLOW_UP_POLL_MS);
  }
}

export function describeHold({ message, retryAt }: Schemas["Hold"]): string {
  return retryAt === undefined ? message : `${message} Events wait until ${clockTime(retryAt)}.`;
}

export function describePlace(session: Session): string {
  const { sessionId, agent, model, mode, cwd, branch } = session;
  const setup = [agent, model && `model ${model}`, mode && `mode ${mode}`].filter(Boolean);
  return `Session ${sessionId} (${setup.join(", ")})\nin ${cwd}${branch ? `, on ${branch}` : ""}`;
}

export function describeWarning(warning: string): string {
  return `Warning: comments and CI logs can lead this session to act with no permission prompt.\n${warning}`;
}

/** What the user should know as they go. */
export function describeParting(session: Session): string {
  const lines = session.prs.map(({ url }) => `Following ${url}`);
  if (session.permissions.length > 0) lines.push("The session is waiting for a permission.");
  else if (session.busyReason !== undefined) lines.push(session.busyReason);
  else if (session.pendingTurns > 0) lines.push("The session goes on without you.");
  return ["", ...lines, `Return to it with: homeward attach ${session.sessionId}`].join("\n");
}
