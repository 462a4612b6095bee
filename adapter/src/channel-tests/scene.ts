import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS, silentLog } from "@homeward/base";
import { channelsSchema, createAdapter } from "../index.ts";
import type { Bench, ChannelUnderTest, Person } from "./bench.ts";
import { createMemoryDaemon, type MemoryDaemon } from "./memory-daemon.ts";

/** Requests to it are answered in this process, and never reach the network. */
const DAEMON_URL = "http://daemon.invalid";
/** Only ends a test that hangs. */
const TIME_LIMIT_MS = 2 * MINUTE_MS;
const BREATH_MS = 20;

/** The real adapter, between a platform's stand-in and a daemon in memory. */
export interface Scene {
  bench: Bench;
  daemon: MemoryDaemon;
  now(): number;
  /** Polls once a minute, by the tests' clock, until the condition holds. */
  until(what: string, condition: () => boolean): Promise<void>;
  /** Says it, waits for one more message from the channel, and returns what that shows. */
  ask(person: Person, text: string, where?: "group" | "direct"): Promise<string>;
  shown(): string[];
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** The first two people are allowed, and the third is a stranger. */
export async function openScene(subject: ChannelUnderTest, multiSession: boolean): Promise<Scene> {
  let nowMs = Date.now();
  // No timer ever fires: the tests poll, so that they decide when time passes.
  const clock = { now: () => nowMs, after: () => () => {} };
  const bench = await subject.open(clock.now);
  const daemon = createMemoryDaemon();
  const connection = new DatabaseSync(":memory:");
  const allowedUsers = subject.people.slice(0, 2).map(({ id }) => id);

  function route(...[input, init]: Parameters<typeof fetch>): Promise<Response> {
    const isForDaemon = input instanceof Request && input.url.startsWith(DAEMON_URL);
    return isForDaemon ? daemon.fetch(input) : (bench.fetch ?? fetch)(input, init);
  }

  async function launch(): ReturnType<typeof createAdapter> {
    const config = { ...bench.config, senderPolicy: "allowlist", allowedUsers, multiSession };
    const launched = await createAdapter({
      channels: channelsSchema.parse({ tested: config }),
      daemons: [{ baseUrl: DAEMON_URL, token: "unchecked" }],
      connection,
      clock,
      newId: () => crypto.randomUUID(),
      fetch: route,
      log: silentLog,
      loadModule: async () => bench.module,
    });
    await launched.start();
    await launched.poll();
    return launched;
  }

  function shown(): string[] {
    return bench.posted().map((posted) => posted.shown.trim());
  }

  async function until(what: string, condition: () => boolean): Promise<void> {
    const deadline = Date.now() + TIME_LIMIT_MS;
    while (!condition()) {
      if (Date.now() > deadline) {
        const last = JSON.stringify(shown().at(-1)?.slice(0, 200));
        throw new Error(`Waited in vain for ${what}. The last message was ${last}.`);
      }
      nowMs += MINUTE_MS;
      await adapter.poll();
      await sleep(BREATH_MS);
    }
  }

  let adapter = await launch().catch(async (error) => {
    await bench.close();
    throw error;
  });
  return {
    bench,
    daemon,
    now: clock.now,
    until,
    shown,
    async ask(person: Person, text: string, where: "group" | "direct" = "group"): Promise<string> {
      const before = shown().length;
      await bench.say(person, text, where);
      await until(`an answer to "${text}"`, () => shown().length > before);
      return shown()[before] ?? "";
    },
    async restart(): Promise<void> {
      await adapter.stop();
      adapter = await launch();
    },
    async close(): Promise<void> {
      await adapter.stop();
      await bench.close();
      connection.close();
    },
  };
}
