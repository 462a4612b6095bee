import type { PromptResponse } from "@agentclientprotocol/sdk";
import type { Clock } from "@homeward/base";
import {
  type Agent,
  type AgentListener,
  type AgentUpdate,
  type Choice,
  ChoiceError,
  ModelError,
} from "../agent.ts";
import { type Dialect, fieldsOf, type LastUpdates } from "../dialects/dialect.ts";
import { type Program, spawnAgent } from "./agent-child.ts";
import { describeAgentError, presentable, readAgentError, wordsOf } from "./agent-error.ts";
import { watchBackground } from "./background.ts";
import { connect, type Handshake, shakeHands } from "./connection.ts";
import {
  checkLogin,
  createConversation,
  listConversations,
  restoreConversation,
  restoreMethod,
} from "./conversation.ts";
import { createMeter } from "./meter.ts";
import { createSettings } from "./settings.ts";

const NO_UPDATES: LastUpdates = { chunk: undefined, info: undefined };

export function launchAcpAgent(
  program: Program & { defaultMode: string | undefined; choice: Choice },
  listener: AgentListener,
  clock: Clock,
): Agent {
  const child = spawnAgent(program, clock);
  let sessionId = "";
  const settings = createSettings(program.choice, program.defaultMode);
  const place = { cwd: program.cwd, settings };
  /** Some agents go on replaying after they have answered a restore, so the first turn ends it. */
  let isOpening = true;
  /** A person has allowed a call that has not ended yet, so the model cannot be speaking. */
  let isAllowedCallOpen = false;
  let closing = false;
  const meter = createMeter();
  let last = NO_UPDATES;
  let handshake: Promise<Handshake> | undefined;
  let dialect: Dialect | undefined;

  const connecting = connect(child, {
    update(update) {
      meter.hear(update, dialect);
      if (isOpening) return;
      const mode = isAllowedCallOpen ? dialect?.modeInText(textOf(update)) : undefined;
      isAllowedCallOpen = false;
      if (mode !== undefined) return settings.changeMode(mode);
      settings.hear(update);
      last = afterUpdate(last, update);
      listener.update(update);
    },
    async requestPermission(request) {
      const outcome = await listener.requestPermission(request);
      const chosen = request.options.find(
        ({ optionId }) => optionId === fieldsOf(outcome).optionId,
      );
      isAllowedCallOpen = chosen?.kind.startsWith("allow") ?? false;
      return outcome;
    },
    other(method, params) {
      const report = dialect?.backgroundIn(method, params);
      if (report !== undefined) background.hear(report);
    },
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

  const background = watchBackground(clock, ended);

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
      if (error instanceof ChoiceError)
        throw new ChoiceError(presentable(error.message, program.env));
      const fault = dialect?.modelFault(readAgentError(error), clock.now());
      if (fault === undefined) throw new Error(presentable(describeAgentError(error), program.env));
      throw new ModelError(presentable(wordsOf(error), program.env), fault, dialect?.loginCommand);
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
      sessionId = await call((agent) => createConversation(agent, place));
      meter.beginAtZero();
      return sessionId;
    },
    restore(agentSessionId) {
      sessionId = agentSessionId;
      return call((agent) => restoreConversation(agent, place, agentSessionId));
    },
    prompt: (texts) =>
      call(async ({ peer, dialect }) => {
        isOpening = false;
        last = NO_UPDATES;
        meter.beginTurn();
        const prompt = texts.map((text) => ({ type: "text" as const, text }));
        const answer = await peer
          .request<PromptResponse>("session/prompt", { sessionId, prompt })
          .finally(background.afterTurn);
        const stopReason = String(answer?.stopReason ?? "unknown");
        const error = stopReason === "end_turn" ? dialect.errorInText(last) : undefined;
        if (error !== undefined) throw new Error(error);
        return { stopReason, metered: meter.endTurn(answer, dialect) };
      }),
    settings: settings.read,
    choose: (choice) => call(() => settings.choose(choice)),
    background,
    checkLogin: () => call((agent) => checkLogin(agent, program.cwd)),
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

function textOf(update: AgentUpdate): string {
  const isText = update.sessionUpdate === "agent_message_chunk" && update.content.type === "text";
  return isText ? String(fieldsOf(update.content).text) : "";
}

function afterUpdate(last: LastUpdates, update: AgentUpdate): LastUpdates {
  switch (update.sessionUpdate) {
    case "agent_message_chunk":
      if (update.content.type !== "text") return last;
      return { ...last, chunk: update.content.text, before: last.chunk };
    case "tool_call":
      return { ...last, chunk: undefined, before: undefined };
    case "session_info_update":
      return { ...last, info: update._meta ?? last.info };
    default:
      return last;
  }
}
