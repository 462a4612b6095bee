import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS, SECOND_MS, silentLog } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { type Adapter, channelsSchema, checkChatPlatform, createAdapter } from "../index.ts";
import type { Bench, ChannelUnderTest, Person } from "./bench.ts";
import { createDisk, type Disk } from "./disk.ts";
import { createMemoryDaemon, type MemoryDaemon } from "./memory-daemon.ts";

/** Requests to it are answered in this process, and never reach the network. */
const DAEMON_URL = "http://daemon.invalid";
/** Only ends a test that hangs. */
const TIME_LIMIT_MS = 2 * MINUTE_MS;
/** After this many polls, a wait is for the network or a process, and polling faster is no use. */
const QUICK_POLLS = 30;
const BREATH_MS = { quick: 1, slow: 50 };

type Where = "group" | "direct";

/** The real adapter, between a platform's stand-in and a daemon in memory. */
export interface Scene {
  bench: Bench;
  daemon: MemoryDaemon;
  disk: Disk;
  now(): number;
  /** The label of a person's task, where the tests speak by default: in the group, if there is one. */
  label(person: Person, task?: string): string;
  /** Polls, a step of the tests' clock apart, until the condition holds. */
  until(what: string, condition: () => unknown, stepMs?: number): Promise<void>;
  /** Moves the clock on, and polls once. */
  pass(timeMs: number): Promise<void>;
  say(person: Person, text: string, where?: Where): Promise<void>;
  /** Says it, waits for one more message from the channel, and returns what that shows. */
  ask(person: Person, text: string, where?: Where): Promise<string>;
  /** Waits for a message that shows `text`, and returns all that it shows. */
  see(text: string): Promise<string>;
  shown(): string[];
  /** Calls one of the adapter's routes: a POST if there is a body. */
  request(path: string, body?: object): Promise<unknown>;
  status(): Promise<Schemas["ChannelStatus"]>;
  /** What `homeward doctor` would find. */
  check(): Promise<string | undefined>;
  restart(): Promise<void>;
  /** The process stores and asks nothing from the instant at which this holds. Then another starts. */
  killWhen(what: string, condition: () => unknown, meanwhile: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** The first two people are allowed, and the third is a stranger. */
export async function openScene(
  subject: ChannelUnderTest,
  multiSession: boolean,
  settings: Record<string, unknown> = {},
): Promise<Scene> {
  let nowMs = Date.now();
  // No timer ever fires: the tests poll, so that they decide when time passes.
  const clock = { now: () => nowMs, after: () => () => {} };
  const bench = await subject.open(clock.now);
  const daemon = createMemoryDaemon();
  const disk = createDisk();
  const allowedUsers = subject.people.slice(0, 2).map(({ id }) => id);
  const usual: Where = subject.hasGroups === false ? "direct" : "group";
  // A forge is polled once a minute. A chat's reply window would be over in a few such steps.
  const usualStepMs = subject.can ? SECOND_MS : MINUTE_MS;
  const { notifies, ...keys } = settings;
  const surroundings = {
    clock,
    log: silentLog,
    loadModule: async () => bench.module,
    readCredentials: () => bench.credentials,
  };

  function configure(): ReturnType<typeof channelsSchema.parse> {
    const tested = { ...bench.config, senderPolicy: "allowlist", allowedUsers, multiSession };
    return channelsSchema.parse({ tested: { ...tested, ...keys } });
  }

  async function launch(): Promise<{ adapter: Adapter; life: { hasEnded: () => unknown } }> {
    const life = { hasEnded: (): unknown => false };
    let isDead = false;
    const checkDead = (): boolean => (isDead ||= Boolean(life.hasEnded()));
    const adapter = await createAdapter({
      ...surroundings,
      channels: configure(),
      daemons: [{ baseUrl: DAEMON_URL, token: "unchecked" }],
      connection: disk.connect(checkDead),
      newId: () => crypto.randomUUID(),
      notify: notifies ? { channel: "tested" } : undefined,
      async fetch(input, init): Promise<Response> {
        if (checkDead()) throw new Error("This process was killed.");
        const isForDaemon = input instanceof Request && input.url.startsWith(DAEMON_URL);
        return isForDaemon ? daemon.fetch(input) : (bench.fetch ?? fetch)(input, init);
      },
    });
    await adapter.start();
    await adapter.poll();
    return { adapter, life };
  }

  function shown(): string[] {
    return bench.posted().map((posted) => posted.shown.trim());
  }

  async function pass(timeMs: number): Promise<void> {
    nowMs += timeMs;
    await running.adapter.poll().catch((error) => {
      if (!running.life.hasEnded()) throw error;
    });
  }

  async function until(
    what: string,
    condition: () => unknown,
    stepMs = usualStepMs,
  ): Promise<void> {
    const deadline = Date.now() + TIME_LIMIT_MS;
    for (let polls = 0; !(await condition()); polls++) {
      if (Date.now() > deadline) {
        const last = JSON.stringify(shown().at(-1)?.slice(0, 200));
        throw new Error(`Waited in vain for ${what}. The last message was ${last}.`);
      }
      await sleep(polls < QUICK_POLLS ? BREATH_MS.quick : BREATH_MS.slow);
      await pass(stepMs);
    }
  }

  async function say(person: Person, text: string, where = usual): Promise<void> {
    await bench.say(person, text, where);
  }

  async function request(path: string, body?: object): Promise<unknown> {
    const headers = { "Content-Type": "application/json" };
    const init = body && { method: "POST", headers, body: JSON.stringify(body) };
    return (await running.adapter.routes.request(path, init)).json();
  }

  async function restart(): Promise<void> {
    await running.adapter.stop();
    running = await launch();
  }

  let running = await launch().catch(async (error) => {
    await bench.close();
    throw error;
  });
  return {
    ...{ bench, daemon, disk, now: clock.now, until, pass, say, shown, request, restart },
    label: ({ name }, task = "default") =>
      usual === "group" ? `[${name} · ${task}]` : `[${task}]`,
    async ask(person: Person, text: string, where = usual): Promise<string> {
      const before = shown().length;
      await say(person, text, where);
      await until(`an answer to "${text}"`, () => shown().length > before);
      return shown()[before] ?? "";
    },
    async see(text: string): Promise<string> {
      const find = (): string | undefined => shown().find((each) => each.includes(text));
      await until(`a message with "${text}"`, find);
      return find() ?? "";
    },
    async status(): Promise<Schemas["ChannelStatus"]> {
      const { channels } = (await request("/channels")) as { channels: [Schemas["ChannelStatus"]] };
      return channels[0];
    },
    async check(): Promise<string | undefined> {
      const [config] = Object.values(configure());
      const tools = { ...surroundings, fetch: bench.fetch ?? fetch };
      return config && checkChatPlatform("tested", config, tools);
    },
    async killWhen(what, condition, meanwhile): Promise<void> {
      running.life.hasEnded = condition;
      await meanwhile();
      await until(what, condition);
      running.life.hasEnded = () => true;
      await restart();
    },
    async close(): Promise<void> {
      await running.adapter.stop();
      await bench.close();
      disk.close();
    },
  };
}
