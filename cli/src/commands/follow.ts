import { createInterface } from "node:readline/promises";
import { MINUTE_MS, parsePrReference } from "@homeward/base";
import { type Client, createClient, type Schemas, unwrap } from "@homeward/sdk";
import { describePlace } from "../conversation/session-summary.ts";
import { findOrStartDaemon } from "../home/start-daemon.ts";
import type { ConfigOptions } from "../program/options.ts";
import { print } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { UsageError } from "../usage-error.ts";

/** gh is asked, and then the agent loads the whole conversation. */
const ADOPT_TIMEOUT_MS = 5 * MINUTE_MS;
const SESSIONS_OFFERED = 9;
const TITLE_LENGTH = 60;

type Candidate = Schemas["AdoptableSessions"]["sessions"][number];

interface FollowOptions extends ConfigOptions {
  session?: string;
  agent?: string;
}

export async function follow(pr: string | undefined, options: FollowOptions): Promise<void> {
  if (pr !== undefined && parsePrReference(pr) === undefined) {
    throw new UsageError(
      `${pr} names no pull request. Give its number, owner/name#number or its URL.`,
    );
  }
  const { agent } = options;
  const client = createClient({
    ...(await findOrStartDaemon(options)),
    timeoutMs: ADOPT_TIMEOUT_MS,
  });
  const { cwd } = await unwrap(client.POST("/workspaces", { body: { cwd: process.cwd() } }));
  const sessionId = options.session?.trim() ?? (await chooseSession(client, cwd, agent));
  const session = await unwrap(
    client.POST("/sessions/adopt", { body: { cwd, sessionId, agent, bind: { pr } } }),
  );

  print(describePlace(session), "dim");
  print(`Following ${session.prs.at(-1)?.url}`);
  const { unwatched = [] } = await unwrap(client.GET("/channels"));
  const why = unwatched.find(({ url }) => url === session.prs.at(-1)?.url)?.why;
  if (why) print(`It is bound, but not watched. ${why}`);
  else print(session.busyReason ?? "Its events will wake the session, with its history.");
  print(`Talk to it with: homeward attach ${session.sessionId}`, "dim");
}

async function chooseSession(client: Client, cwd: string, agent?: string): Promise<string> {
  const { sessions } = await unwrap(
    client.GET("/sessions/adoptable", { params: { query: { cwd, agent } } }),
  );
  const [latest] = sessions;
  if (latest === undefined) {
    throw new Error(
      `${agent ?? "The default agent"} has no session in ${cwd}. ` +
        "Run this where the session began, or name another agent with --agent.",
    );
  }
  if (sessions.length === 1) return latest.sessionId;
  if (process.stdin.isTTY) return askForSession(sessions.slice(0, SESSIONS_OFFERED));
  print(`Taking the latest of ${sessions.length} sessions here. --session names another.`);
  return latest.sessionId;
}

async function askForSession(sessions: Candidate[]): Promise<string> {
  const rows = sessions.map(({ sessionId, title, updatedAt }, index) => [
    `${index + 1}.`,
    updatedAt === undefined ? "" : new Date(updatedAt).toLocaleString(),
    (title ?? sessionId).slice(0, TITLE_LENGTH),
  ]);
  print(table(rows).join("\n"));
  using keyboard = createInterface({ input: process.stdin, output: process.stdout });
  const answer = (await keyboard.question("Which session? [1] ")).trim() || "1";
  const chosen = sessions[Number(answer) - 1];
  if (chosen !== undefined) return chosen.sessionId;
  throw new UsageError(`${answer} is not a number from 1 to ${sessions.length}.`);
}
