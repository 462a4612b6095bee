import {
  type Agent,
  type AgentListener,
  type AgentProcess,
  type AgentTransport,
  type AgentUpdate,
  type Choice,
  ModelError,
} from "../agents/agent.ts";
import type { BackgroundWork, Dialect, ModelFault } from "../agents/dialects/dialect.ts";

interface TestTurn extends AgentListener {
  sessionId: string | undefined;
  conversation: string;
  text: string;
  cancelled: boolean;
  choice: Choice;
  say(text: string): void;
  /** Reports work outside any turn. */
  background(work: Partial<BackgroundWork>): void;
  /** As if a person had changed the mode in the turn. */
  changeMode(mode: string): void;
  end(stopReason?: string): void;
  fail(message: string, fault?: ModelFault): void;
  /** `end` says "Done." first if the agent has sent nothing. This does not. */
  endSilently(): void;
}

function saying(text: string): AgentUpdate {
  return { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
}

/** Agents in memory. A turn whose text holds "hold" runs until the test ends it; others say "Done." */
export function createTestAgents() {
  const conversations = new Set<string>();
  let launches = 0;
  const agents = {
    conversations,
    turns: [] as TestTurn[],
    running: new Set<number>(),
    /** Launches, restores and the ends of leftovers, in order. */
    history: [] as string[],
    start: "works" as "works" | "fails" | "hangs" | "logged-out",
    obeysCancel: true,
    dialect: undefined as Dialect | undefined,
    received: () => agents.turns.map((turn) => turn.text),
    lastTurn: () => agents.turns.at(-1) as TestTurn,
    transport: { names: ["test"], launch, endLeftover } as AgentTransport,
  };

  async function endLeftover({ pid }: AgentProcess) {
    await Promise.resolve();
    agents.running.delete(pid);
    agents.history.push(`end leftover ${pid}`);
  }

  function launch({ listener, sessionId, choice }: Parameters<AgentTransport["launch"]>[0]): Agent {
    const pid = ++launches;
    const gone = Promise.withResolvers<never>();
    gone.promise.catch(() => {});
    const chosen = { ...choice };
    let work: BackgroundWork = { tasks: [], isAnswering: false };
    let change = Promise.withResolvers<void>();
    let conversation = "";
    let current: TestTurn | undefined;
    agents.running.add(pid);
    agents.history.push(`launch ${pid}`);

    async function ready() {
      if (agents.start === "fails") throw new Error("it exited with code 1");
      if (agents.start === "logged-out")
        throw new ModelError("Authentication required", { cause: "login" }, "test login");
      if (agents.start === "hangs") await gone.promise;
    }

    function exit(cause: string) {
      agents.running.delete(pid);
      gone.reject(new Error(cause));
    }

    function prompt(texts: readonly string[]) {
      const answer = Promise.withResolvers<{ stopReason: string }>();
      let hasOutput = false;
      const turn: TestTurn = {
        ...listener,
        sessionId,
        conversation,
        text: texts.join("\n"),
        cancelled: false,
        choice: { ...chosen },
        changeMode: (mode) => void Object.assign(chosen, { mode }),
        background(report) {
          work = { ...work, ...report };
          change.resolve();
          change = Promise.withResolvers();
        },
        update(update) {
          hasOutput = true;
          listener.update(update);
        },
        say: (text) => turn.update(saying(text)),
        end(stopReason = "end_turn") {
          if (!hasOutput && stopReason === "end_turn") turn.say("Done.");
          answer.resolve({ stopReason });
        },
        endSilently: () => answer.resolve({ stopReason: "end_turn" }),
        fail: (message, fault) =>
          answer.reject(fault ? new ModelError(message, fault, "test login") : new Error(message)),
        exited(cause) {
          exit(cause);
          listener.exited(cause);
        },
      };
      current = turn;
      conversations.add(conversation);
      agents.turns.push(turn);
      if (!turn.text.includes("hold")) {
        turn.say("Done.");
        turn.end();
      }
      return Promise.race([answer.promise, gone.promise]);
    }

    return {
      process: { pid, startTime: "then" },
      get dialect() {
        return agents.dialect;
      },
      describe: async () => ({ canRestore: true, canList: false }),
      settings: () => ({ chosen: { ...chosen }, ...chosen }),
      choose: async (next) => void Object.assign(chosen, next),
      background: {
        read: () => work,
        nextChange: () => Promise.race([change.promise, gone.promise]),
      },
      list: async () => [],
      async create() {
        await ready();
        conversation = `conversation-${pid}`;
        return conversation;
      },
      async restore(id) {
        await ready();
        conversation = id;
        return conversations.has(id)
          ? { outcome: "restored" }
          : { outcome: "lost", cause: "unknown" };
      },
      prompt,
      cancel() {
        if (current !== undefined) current.cancelled = true;
        if (agents.obeysCancel) current?.end("cancelled");
      },
      close: async () => exit("it was closed"),
    };
  }

  return agents;
}
