import { unwrap } from "@homeward/sdk";
import { findById, findFollowers } from "../conversation/find-sessions.ts";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";

interface UnfollowOptions extends HomeOptions {
  session?: string;
}

export async function unfollow(name: string, options: UnfollowOptions): Promise<void> {
  const { client } = findDaemon(options);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const chosen =
    options.session === undefined
      ? sessions
      : [findById(sessions, options.session)].filter((session) => session !== undefined);
  const followers = findFollowers(chosen, name);
  if (followers.length === 0) {
    const which = options.session === undefined ? "" : ` with the id ${options.session}`;
    throw new Error(`No session${which} follows ${name}. See homeward status.`);
  }

  for (const { session, pr } of followers) {
    const params = { path: { id: session.sessionId } };
    await unwrap(client.POST("/session/{id}/unbind", { params, body: { url: pr.url } }));
    print(`Session ${session.sessionId} no longer follows ${pr.url}`);
  }
}
