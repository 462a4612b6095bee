import { MINUTE_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findNamed } from "../conversation/find-sessions.ts";
import { describePlace } from "../conversation/session-summary.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

/** The agent is started, to see that the conversation is really gone. */
const FRESH_TIMEOUT_MS = 2 * MINUTE_MS;

export async function fresh(name: string, options: HomeOptions): Promise<void> {
  const client = findDaemon(options).patientClient(FRESH_TIMEOUT_MS);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const params = { path: { id: findNamed(sessions, name).sessionId } };
  const session = await unwrap(client.POST("/session/{id}/fresh", { params }));

  print(describePlace(session), "dim");
  for (const { url } of session.prs) print(`Following ${url}`);
  print(
    session.busyReason ?? "Its next turn begins a fresh conversation, and waiting events go to it.",
  );
  print(`Talk to it with: homeward attach ${session.sessionId}`, "dim");
}
