import type { PromptResponse } from "@agentclientprotocol/sdk";
import type { Clock } from "@homeward/base";
import type { Agent, AgentListener } from "../agent.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { type Program, spawnAgent } from "./agent-child.ts";
import { describeAgentError, presentable } from "./agent-error.ts";
import { connect, type Handshake, shakeHands } from "./connection.ts";
import {
  createConversation,
  listConversations,
  restoreConversation,
  restoreMethod,
  type Setting,
} from "./conversation.ts";

export function launchAcpAgent(
  program: Program & Setting,
  listener: AgentListener,
  clock: Clock,
): Agent {
  const child = spawnAgent(program, clock);
  let sessionId = "";
  let replaying = false;
  let closing = false;
  let handshake: Promise<Handshake> | undefined;
  let dialect: Dialect | undefined;

  const connecting = connect(child, {
    update(update) {
      if (!replaying) listener.update(update);
    },
    requestPermission: listener.requestPermission,
  });
  const ended = connecting
    .then((connection) => connection.closed)
    .then(
      () => child.end(),
      (error: unknown) => child.end(describeAgentError(error)),
    )
    .then((how) => presentable(how, program.env));
  ended.then((cause) => {
    if (!closing) listener.exited(cause);
  });

  /** A call that fails because the agent has gone says how it went, not that a stream closed. */
  async function call<Result>(work: (agent: Handshake) => Promise<Result>): Promise<Result> {
    const connection = await connecting;
    try {
      handshake ??= shakeHands(connection, program.command);
      const agent = await handshake;
      dialect = agent.dialect;
      return await work(agent);
    } catch (error) {
      if (connection.signal.aborted) throw new Error(await ended);
      throw new Error(presentable(describeAgentError(error), program.env));
    }
  }

  return {
    process: child.process,
    get dialect() {
      return dialect;
    },
    describe: () =>
      call(async (agent) => ({
        name: agent.info?.name,
        version: agent.info?.version,
        canRestore: restoreMethod(agent) !== undefined,
        canList: Boolean(agent.capabilities.sessionCapabilities?.list),
      })),
    async create() {
      replaying = false;
      sessionId = await call((agent) => createConversation(agent, program));
      return sessionId;
    },
    restore(agentSessionId) {
      // Some agents go on replaying after they have answered, so this lasts until the next turn.
      replaying = true;
      sessionId = agentSessionId;
      return call((agent) => restoreConversation(agent, program, agentSessionId));
    },
    prompt: (texts) =>
      call(async ({ peer }) => {
        replaying = false;
        const prompt = texts.map((text) => ({ type: "text" as const, text }));
        const answer = await peer.request<PromptResponse>("session/prompt", { sessionId, prompt });
        return { stopReason: String(answer?.stopReason ?? "unknown") };
      }),
    cancel() {
      // An agent that cannot be told has ended, and so has its turn.
      call(({ peer }) => peer.notify("session/cancel", { sessionId })).catch(() => {});
    },
    list: () => call((agent) => listConversations(agent, program.cwd)),
    async close() {
      closing = true;
      await child.end();
    },
  };
}
