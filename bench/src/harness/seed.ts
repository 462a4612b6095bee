import { join } from "node:path";
import { DAY_MS, openDatabase, silentLog, systemClock } from "@homeward/base";
import { readAnswer, TOKEN, usualHeaders } from "./client.ts";
import { embedDaemon } from "./embedded-daemon.ts";
import type { Place } from "./homeward.ts";
import { type Api, type Pr, storeSession } from "./sessions.ts";

/** A binding this old is history, so the first poll wakes nobody. */
export const SEEDED_AGE_MS = 2 * DAY_MS;

/**
 * Fills a home folder with a sleeping session for each PR, through the daemon's own routes.
 * Returns the sessions' ids.
 */
export async function seedSessions(place: Place, prs: readonly Pr[]): Promise<string[]> {
  using connection = openDatabase(join(place.home, "daemon.db"));
  // Nothing is timed here, and the setting ends with this connection.
  connection.exec("PRAGMA synchronous = OFF");
  const daemon = await embedDaemon({
    ...place,
    connection,
    clock: { ...systemClock, now: () => Date.now() - SEEDED_AGE_MS },
    log: silentLog,
    token: TOKEN,
    env: { PATH: process.env.PATH, HOME: place.home },
  });
  const api: Api = {
    async send(method, path, json, headers) {
      const body = json && JSON.stringify(json);
      const length = { "content-length": String(Buffer.byteLength(body ?? "")) };
      const init = { method, body, headers: { ...usualHeaders(TOKEN), ...length, ...headers } };
      const answer = await daemon.app.request(path, init);
      return readAnswer(`${method} ${path}`, answer.status, await answer.text());
    },
  };

  const sessionIds: string[] = [];
  for (const pr of prs) sessionIds.push(await storeSession(api, place.workspace, pr));
  await daemon.idle();
  await daemon.stop();
  return sessionIds;
}
