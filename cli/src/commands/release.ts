import { unwrap } from "@homeward/sdk";
import { findNamed } from "../conversation/find-sessions.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

export async function release(name: string, options: HomeOptions): Promise<void> {
  const { client } = findDaemon(options);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const params = { path: { id: findNamed(sessions, name).sessionId } };
  const { sessionId, cwd } = await unwrap(client.POST("/session/{id}/release", { params }));
  print(`Session ${sessionId} gets its events on the branch that ${cwd} is on now.`);
}
