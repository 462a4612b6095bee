import { type Client, type Schemas, unwrap } from "@homeward/sdk";

type Session = Schemas["Session"];

export function getSession(client: Client, id: string): Promise<Session> {
  return unwrap(client.GET("/session/{id}", { params: { path: { id } } }));
}

export function describePlace({ sessionId, agent, cwd, branch }: Session): string {
  return `Session ${sessionId} (${agent})\nin ${cwd}${branch ? `, on ${branch}` : ""}`;
}

/** What the user should know as they go. */
export function describeParting(session: Session): string {
  const lines = session.prs.map(({ url }) => `Following ${url}`);
  if (session.permissions.length > 0) lines.push("The session is waiting for a permission.");
  else if (session.busyReason !== undefined) lines.push(session.busyReason);
  else if (session.pendingTurns > 0) lines.push("The session goes on without you.");
  return ["", ...lines, `Return to it with: homeward attach ${session.sessionId}`].join("\n");
}
