import { spawn } from "node:child_process";
import { once } from "node:events";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { AGENT_LIST_MS, EXIT_GRACE_MS, QUEUE_RETRY_MS } from "../limits.ts";
import { qwenChat, sidecarPr } from "../testing/chats.fixture.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { QUIET_PERIOD_MS } from "./hold.ts";

/** Relays an event as a channel does, and waits until the queue has given up on it for now. */
async function relayHeld({ logged }, session) {
  await session.resume();
  await session.relay("CI failed.");
  await expect.poll(() => logged.at(-1)?.message).toBe("A turn has to wait");
}

async function sessionOnFix(fields = {}) {
  const daemon = await daemonInClone();
  daemon.git("switch", "--create", "fix");
  const session = await daemon.createSession(fields);
  await session.bind(1);
  await daemon.converse(session);
  return { ...daemon, session };
}

/** A relayed turn waits for the checkout, which then comes back. `meanwhile` runs as its agent restores. */
async function releaseHeldTurn(daemon, meanwhile) {
  const { session, git, agents, clock } = daemon;
  git("switch", "main");
  await relayHeld(daemon, session);

  const { launch } = agents.transport;
  vi.spyOn(agents.transport, "launch").mockImplementationOnce((request) => {
    const agent = launch(request);
    async function restore(id) {
      meanwhile(agent, request);
      return agent.restore(id);
    }
    return { ...agent, restore };
  });
  git("switch", "fix");
  await clock.advance(QUEUE_RETRY_MS);
}

describe("on another branch", () => {
  test("a relayed turn waits, says why, wakes no agent, and runs once the person is back", async () => {
    const daemon = await sessionOnFix();
    const { session, git, agents, rowOf, clock } = daemon;
    await session.detach();
    git("switch", "main");
    expect(await rowOf(session.id)).toMatchObject({ busy: true });

    await relayHeld(daemon, session);
    expect((await session.describe()).busyReason).toMatch(
      /is on main, but the session belongs on fix/,
    );
    expect(agents.running.size).toBe(0);

    git("switch", "fix");
    await clock.advance(QUEUE_RETRY_MS);
    await daemon.untilIdle(session);
    expect(agents.received()).toEqual(["Look around.", "CI failed."]);
    expect(await rowOf(session.id)).toMatchObject({ busy: false });
  });

  test("a relayed turn waits on if the person leaves again while its agent restores", async () => {
    const daemon = await sessionOnFix();
    const { session, git, agents } = daemon;
    const restored = Promise.withResolvers<void>();
    await releaseHeldTurn(daemon, () => {
      git("switch", "main");
      restored.resolve();
    });
    await restored.promise;
    await expect.poll(() => agents.running.size).toBe(0);
    expect(agents.received()).toEqual(["Look around."]);
    expect(await session.describe()).toMatchObject({ pendingTurns: 1 });
  });

  test("work in the background that ends for the wait says so", async () => {
    const daemon = await sessionOnFix();
    daemon.agents.lastTurn().background({ tasks: ["npm test"] });
    daemon.git("switch", "main");
    await relayHeld(daemon, daemon.session);
    expect((await daemon.session.transcript()).at(-1)).toMatchObject({
      type: "turn_cancelled",
      data: { reason: expect.stringMatching(/work in the background.*is on main/) },
    });
  });

  test("the wait outlasts a crash", async () => {
    const daemon = await sessionOnFix();
    daemon.git("switch", "--detach");
    await daemon.crash();
    await relayHeld(daemon, daemon.session);
    expect((await daemon.session.describe()).busyReason).toMatch(/is on a detached head/);
  });

  test("what the person types goes ahead, and moves the session to their branch", async () => {
    const daemon = await sessionOnFix();
    daemon.git("switch", "main");
    await relayHeld(daemon, daemon.session);
    await daemon.converse(daemon.session, "Carry on here.");

    expect(daemon.agents.received().slice(1)).toEqual(["Carry on here.", "CI failed."]);
    expect(await daemon.session.describe()).toMatchObject({ branch: "main", busy: false });
  });

  test("a session in our own worktree never waits", async () => {
    const { session, gitIn, turnOf } = await sessionOnFix({ worktree: {} });
    gitIn((await session.describe()).cwd, "switch", "main");
    await session.relay("CI failed.");
    await turnOf("CI failed.");
  });
});

test("a relayed turn gets another agent if the first ends during the last look at the checkout", async () => {
  const daemon = await sessionOnFix();
  const { session, agents } = daemon;
  await releaseHeldTurn(daemon, (agent, request) =>
    setImmediate(() => [agent.close(), request.listener.exited("It crashed.")]),
  );
  await daemon.untilIdle(session);
  expect(agents.received()).toEqual(["Look around.", "CI failed."]);
  expect((await session.describe()).lastFailure).toBeUndefined();
});

test("a row's head is the commit at the end of the last turn, whatever was committed since", async () => {
  const { session, git, turnOf, untilIdle, rowOf } = await sessionOnFix();
  await session.prompt("Commit, and hold.");
  const turn = await turnOf("Commit, and hold.");
  git("switch", "--create", "fix-2");
  git("commit", "--allow-empty", "--message=By the agent");
  const head = git("rev-parse", "HEAD");
  await rowOf(session.id);
  expect((await session.describe()).busyReason).toBeUndefined();
  turn.end();
  await untilIdle(session);
  git("commit", "--allow-empty", "--message=By the person");

  expect(await rowOf(session.id)).toMatchObject({ head, busy: false });
});

describe("when the agent's list shows that another program used the session", () => {
  async function begin() {
    const daemon = await sessionOnFix();
    const { transport } = daemon.agents;
    const { launch } = transport;
    const { conversation } = daemon.agents.lastTurn();
    const seen = { writtenAt: daemon.clock.now(), restores: 0 };
    transport.launch = (request) => {
      const agent = launch(request);
      return {
        ...agent,
        describe: async () => ({ canRestore: true, canList: true }),
        list: async () => [
          {
            sessionId: conversation,
            cwd: daemon.cwd,
            updatedAt: new Date(seen.writtenAt).toISOString(),
          },
        ],
        restore(id) {
          // Some agents append to the conversation as they load it.
          Object.assign(seen, { writtenAt: daemon.clock.now(), restores: seen.restores + 1 });
          return agent.restore(id);
        },
      };
    };
    await daemon.session.detach();
    daemon.clock.jump(10 * MINUTE_MS);
    return { ...daemon, seen };
  }

  test("it is not even loaded until it has been quiet, however often it is used again", async () => {
    const daemon = await begin();
    const { seen, clock, session } = daemon;
    seen.writtenAt = clock.now();
    await relayHeld(daemon, session);
    expect((await session.describe()).busyReason).toMatch(/Another program used the session/);

    clock.jump(QUIET_PERIOD_MS);
    seen.writtenAt = clock.now();
    await clock.advance(QUEUE_RETRY_MS);
    await expect
      .poll(async () => (await session.describe()).updatedAt)
      .toBe(new Date(seen.writtenAt).toISOString());
    await expect.poll(() => daemon.agents.running.size).toBe(0);
    expect(seen.restores).toBe(0);

    clock.jump(QUIET_PERIOD_MS);
    await expect
      .poll(async () => {
        // The clock must not run on while an agent starts, or the start would time out.
        if (daemon.agents.running.size === 0) await clock.advance(QUEUE_RETRY_MS);
        return daemon.agents.received();
      })
      .toContain("CI failed.");
  });

  test("our own writes hold nothing", async () => {
    const { session, clock, turnOf, seen } = await begin();
    await session.resume();
    clock.jump(MINUTE_MS);
    await session.relay("CI failed.");
    await turnOf("CI failed.");
    expect(seen.restores).toBe(1);
  });

  test("nor does the last write of an agent that outlives a crash in its turn", async () => {
    const daemon = await begin();
    const { session, clock, turnOf, seen, agents } = daemon;
    await session.resume();
    await session.relay("CI failed, so hold.");
    await turnOf("CI failed, so hold.");
    const gone = Promise.withResolvers();
    const { launch } = agents.transport;
    agents.transport.launch = (request) => {
      const agent = launch(request);
      return { ...agent, list: () => gone.promise.then(agent.list) };
    };

    await daemon.crash();
    clock.jump(2 * EXIT_GRACE_MS);
    seen.writtenAt = clock.now();
    gone.resolve();

    await expect.poll(() => seen.restores).toBe(2);
    expect((await session.describe()).busyReason).toBeUndefined();
  });

  test("an agent that was awake meanwhile loads the conversation again", async () => {
    const { session, clock, converse, seen } = await begin();
    await session.resume();
    clock.jump(MINUTE_MS);
    seen.writtenAt = clock.now();
    clock.jump(MINUTE_MS);
    await converse(session, "Carry on.");
    expect(seen.restores).toBe(2);
  });
});

describe("a session of Qwen Code's", () => {
  async function begin() {
    const daemon = await daemonInClone({ sidecars: true });
    const chat = qwenChat(daemon).type("Fix the upload.").bind(sidecarPr(1));
    const isBusy = async () => (await daemon.rowOf(chat.id)).busy;
    expect(await isBusy()).toBe(false);
    return { ...daemon, chat, isBusy };
  }

  test("is not held by what our own agent writes as it is given its model", async () => {
    const daemon = await daemonInClone({ sidecars: true });
    const { transport } = daemon.agents;
    const { launch } = transport;
    const chat = qwenChat(daemon);
    const noteModel = () => chat.record({ subtype: "session_model" }, daemon.clock.now());
    let session;
    transport.launch = (request) => ({
      ...launch(request),
      create: async () => noteModel().id,
      async restore() {
        noteModel();
        await daemon.rowOf(session.id);
        return { outcome: "restored" };
      },
    });

    session = await daemon.createSession({ model: "large" });
    await session.bind(1);
    expect(await daemon.rowOf(session.id)).toMatchObject({ busy: false });
    await session.detach();
    daemon.clock.jump(MINUTE_MS);
    await session.resume();
    expect(await daemon.rowOf(session.id)).toMatchObject({ busy: false });
  });

  describe("whose agent is slow to close", () => {
    async function closing() {
      const daemon = await begin();
      const { agents, chat, clock } = daemon;
      const { launch } = agents.transport;
      const gone = Promise.withResolvers();
      // The daemon's stop waits for it.
      onTestFinished(() => gone.resolve());
      agents.transport.launch = (request) => {
        const agent = launch(request);
        return { ...agent, close: () => gone.promise.then(agent.close) };
      };
      const session = daemon.session(chat.id);
      const { body } = await session.resume();
      await daemon.converse(session);
      await session.detach(body.clientId);

      function writeAfter(delayMs: number) {
        clock.jump(delayMs);
        chat.record({ subtype: "custom_title" }, clock.now());
      }
      async function close() {
        gone.resolve();
        await expect.poll(() => agents.running.size).toBe(0);
      }
      return { ...daemon, writeAfter, close };
    }

    test("is not held by its last write, though a snapshot sees that before it has gone", async () => {
      const { writeAfter, isBusy } = await closing();
      writeAfter(5 * SECOND_MS);
      expect(await isBusy()).toBe(false);
    });

    test("nor when the daemon has crashed meanwhile", async () => {
      const { writeAfter, isBusy, crash } = await closing();
      await crash();
      writeAfter(2 * EXIT_GRACE_MS);
      expect(await isBusy()).toBe(false);
    });

    test("nor when a slow forge has kept it up", async () => {
      const { writeAfter, isBusy, close } = await closing();
      writeAfter(15 * SECOND_MS);
      await close();
      expect(await isBusy()).toBe(false);
    });

    test("is held by a write just after it has gone", async () => {
      const { writeAfter, isBusy, close } = await closing();
      await close();
      writeAfter(2 * SECOND_MS);
      expect(await isBusy()).toBe(true);
    });
  });

  test("is not held by a terminal that writes on for some seconds after it has reported its close", async () => {
    const { chat, clock, cwd, request, isBusy } = await begin();
    const at = new Date(clock.now()).toISOString();
    const report = { agent: "qwen", conversationId: chat.id, cwd, pid: 1, event: "closed", at };
    expect((await request("POST", "/terminals/report", report)).status).toBe(200);

    clock.jump(8 * SECOND_MS);
    chat.record({ subtype: "ui_telemetry" }, clock.now());
    expect(await isBusy()).toBe(false);
    clock.jump(MINUTE_MS);
    chat.type("Go on.", {}, clock.now());
    expect(await isBusy()).toBe(true);
  });

  test("is busy while its transcript is fresh, and then belongs on the branch of that moment", async () => {
    const { chat, clock, git, isBusy, agents } = await begin();
    chat.type("Go on.", {}, clock.now());
    expect(await isBusy()).toBe(true);
    clock.jump(QUIET_PERIOD_MS);
    expect(await isBusy()).toBe(false);

    git("switch", "--create", "fix");
    chat.type("Now on a branch.", {}, clock.now());
    clock.jump(QUIET_PERIOD_MS);
    git("switch", "main");
    git("switch", "--create", "other-work");
    expect(await isBusy()).toBe(true);
    git("switch", "fix");
    expect(await isBusy()).toBe(false);
    expect(agents.history).toEqual([]);
  });

  test("is busy for as long as its terminal program runs, and not for a later process of that id", async () => {
    const { chat, isBusy } = await begin();
    const terminal = spawn("cat");
    onTestFinished(() => void terminal.kill());
    const note = (atMs) => JSON.stringify({ pid: terminal.pid, started_at: atMs / 1000 });

    chat.write(".runtime.json", note(Date.now() - 10 * MINUTE_MS));
    expect(await isBusy()).toBe(false);
    chat.write(".runtime.json", note(Date.now()));
    expect(await isBusy()).toBe(true);
    terminal.kill();
    await once(terminal, "exit");
    expect(await isBusy()).toBe(false);
  });
});

test("an agent that hangs when it is asked for its list holds no turn for ever", async () => {
  const daemon = await daemonInClone();
  const { transport } = daemon.agents;
  const { launch } = transport;
  const list = vi.fn(() => new Promise<never>(() => {}));
  const describe = async () => ({ canRestore: true, canList: true });
  transport.launch = (request) => ({ ...launch(request), describe, list });
  const session = await daemon.createSession();
  await daemon.converse(session);
  daemon.clock.jump(MINUTE_MS);

  await session.prompt("Go on.");
  await expect.poll(() => list).toHaveBeenCalled();
  await daemon.clock.advance(AGENT_LIST_MS);

  await daemon.turnOf("Go on.");
});
