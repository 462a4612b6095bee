import { createInterface } from "node:readline/promises";
import { describeError } from "@homeward/base";
import { type Client, DaemonError, type Schemas, unwrap } from "@homeward/sdk";
import { print } from "../terminal/print.ts";
import { table } from "../terminal/table.ts";
import { UsageError } from "../usage-error.ts";

const SESSIONS_OFFERED = 9;
const TITLE_LENGTH = 60;

const UNLISTED_BY_CODEX =
  "Codex does not list the sessions of codex exec. Name one with --session ID, the id that it printed.";

type Candidate = Schemas["AdoptableSessions"]["sessions"][number] & { agent: string };

/** One of the sessions that these agents have stored for a directory. */
export async function chooseSession(
  client: Client,
  cwd: string,
  agents: readonly string[],
): Promise<Candidate> {
  const lists = await Promise.all(agents.map((agent) => listSessions(client, cwd, agent)));
  const sessions = lists
    .flat()
    .sort((one, other) => (other.updatedAt ?? "").localeCompare(one.updatedAt ?? ""));
  if (agents.some((agent) => agent.includes("codex"))) print(UNLISTED_BY_CODEX, "dim");
  const [latest] = sessions;
  if (latest === undefined) {
    throw new Error(
      `Found no session in ${cwd}, after asking ${agents.join(", ")}. ` +
        "Run this where the session began, or name it with --session ID.",
    );
  }
  if (sessions.length === 1) return latest;
  if (process.stdin.isTTY) return askForSession(sessions.slice(0, SESSIONS_OFFERED));
  print(
    `Taking the latest of ${sessions.length} sessions here, which is ${latest.agent}'s. --session names another.`,
  );
  return latest;
}

/** An agent that is logged out, or cannot list, must not hide the sessions of the others. */
async function listSessions(client: Client, cwd: string, agent: string): Promise<Candidate[]> {
  try {
    const query = { cwd, agent, trust: "true" } as const;
    const { sessions } = await unwrap(client.GET("/sessions/adoptable", { params: { query } }));
    return sessions.map((session) => ({ ...session, agent }));
  } catch (error) {
    if (!isAgentsRefusal(error)) throw error;
    print(describeError(error), "dim");
    return [];
  }
}

/** Another agent may do better. */
export function isAgentsRefusal(error: unknown): boolean {
  const codes = ["agent_unavailable", "agent_unsupported", "session_not_found"];
  return error instanceof DaemonError && codes.includes(error.code ?? "");
}

async function askForSession(sessions: Candidate[]): Promise<Candidate> {
  const rows = sessions.map(({ sessionId, agent, title, updatedAt }, index) => [
    `${index + 1}.`,
    agent,
    updatedAt === undefined ? "" : new Date(updatedAt).toLocaleString(),
    (title ?? sessionId).slice(0, TITLE_LENGTH),
  ]);
  print(table(rows).join("\n"));
  using keyboard = createInterface({ input: process.stdin, output: process.stdout });
  const answer = (await keyboard.question("Which session? [1] ")).trim() || "1";
  const chosen = sessions[Number(answer) - 1];
  if (chosen !== undefined) return chosen;
  throw new UsageError(`${answer} is not a number from 1 to ${sessions.length}.`);
}
