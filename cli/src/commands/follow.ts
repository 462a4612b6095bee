import { describeError, MINUTE_MS, parsePrReference } from "@homeward/base";
import { type Client, type Schemas, unwrap } from "@homeward/sdk";
import { chooseSession, isAgentsRefusal } from "../conversation/choose-session.ts";
import { describePlace, describeWarning } from "../conversation/session-summary.ts";
import { findOrStartDaemon } from "../home/start-daemon.ts";
import type { ConfigOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { UsageError } from "../usage-error.ts";

/** gh is asked, and then the agent loads the whole conversation. */
const ADOPT_TIMEOUT_MS = 5 * MINUTE_MS;

interface FollowOptions extends ConfigOptions {
  session?: string;
  agent?: string;
  model?: string;
  mode?: string;
}

export async function follow(pr: string | undefined, options: FollowOptions): Promise<void> {
  if (pr !== undefined && parsePrReference(pr) === undefined) {
    throw new UsageError(
      `${pr} names no pull request. Give its number, owner/name#number or its URL.`,
    );
  }
  const { model, mode } = options;
  const client = (await findOrStartDaemon(options)).patientClient(ADOPT_TIMEOUT_MS);
  const cwd = process.cwd();
  const agents = options.agent === undefined ? await installedAgents(client) : [options.agent];
  const { sessionId, agent } =
    options.session === undefined
      ? await chooseSession(client, cwd, agents)
      : { sessionId: options.session.trim(), agent: undefined };
  const session = await adopt(client, agent ? [agent] : agents, {
    cwd,
    trust: true,
    sessionId,
    model,
    mode,
    bind: { pr },
  });

  print(describePlace(session), "dim");
  if (session.warning) print(describeWarning(session.warning), "yellow");
  print(`Following ${session.prs.at(-1)?.url}`);
  const { unwatched = [] } = await unwrap(client.GET("/channels"));
  const why = unwatched.find(({ url }) => url === session.prs.at(-1)?.url)?.why;
  if (why) print(`It is bound, but not watched. ${why}`);
  else print(session.busyReason ?? "Its events will wake the session, with its history.");
  print(`Talk to it with: homeward attach ${session.sessionId}`, "dim");
}

/** The default first. */
async function installedAgents(client: Client): Promise<string[]> {
  const {
    agents,
    installedAgents = agents,
    defaultAgent,
  } = await unwrap(client.GET("/workspaces"));
  if (installedAgents.length === 0) {
    throw new Error("The daemon finds no agent installed. Run homeward doctor.");
  }
  return installedAgents.toSorted(
    (a, b) => Number(b === defaultAgent) - Number(a === defaultAgent),
  );
}

/** An id does not say whose it is, so it goes to the first of the agents that can restore it. */
async function adopt(
  client: Client,
  agents: readonly string[],
  request: Schemas["AdoptRequest"],
): Promise<Schemas["Session"]> {
  const refusals = new Set<string>();
  for (const agent of agents) {
    try {
      return await unwrap(client.POST("/sessions/adopt", { body: { ...request, agent } }));
    } catch (error) {
      if (!isAgentsRefusal(error)) throw error;
      refusals.add(describeError(error));
    }
  }
  throw new Error([...refusals].join("\n"));
}
