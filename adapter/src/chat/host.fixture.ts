import { silentLog } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { onTestFinished, vi } from "vitest";
import type { Card, Press } from "./outbox/card.ts";
import type { OutgoingPart } from "./outbox/part.ts";
import type { ChannelHost, Credentials, Platform } from "./platform.ts";
import type { Message } from "./turns/message.ts";
import { createConnection } from "./wire/connection.ts";
import { download } from "./wire/download.ts";

/** Waits for what a loopback socket brings. The limit only ends a test that hangs. */
export function until(condition: () => unknown): Promise<unknown> {
  return vi.waitUntil(condition, { interval: 5, timeout: 30_000 });
}

/** A host that keeps what it is given, on a clock that only the test moves: for a platform's wire tests. */
export function createTestHost() {
  const clock = createTestClock();
  const stored = new Map<string, string>();
  const received: Message[] = [];
  const presses: Press[] = [];
  const errors: string[] = [];
  const state = { isDiskFull: false, acceptsPresses: true };
  const login: { credentials?: Credentials } = {};

  const host: ChannelHost = {
    receive(message) {
      if (state.isDiskFull) throw new Error("The disk is full.");
      return received.push(message) > 0;
    },
    press(press) {
      presses.push(press);
      const accepted = state.acceptsPresses;
      return { accepted, text: accepted ? "[default] Approved" : "This is not yours." };
    },
    storage: {
      get: (key) => stored.get(key),
      set: (key, value) => void stored.set(key, value),
      delete: (key) => void stored.delete(key),
    },
    credentials: () => login.credentials,
    download: (url, options) => download(host.fetch, url, options),
    now: clock.now,
    after: clock.after,
    async fetch(url, init) {
      if (new URL(String(url)).hostname !== "127.0.0.1") throw new Error("Left loopback.");
      return fetch(url, init);
    },
    log: { ...silentLog, error: (_, message) => void errors.push(message) },
  };

  return {
    ...{ host, clock, received, presses, errors, state, login },
    /** Dials once. It dials again only when told to. */
    async connect(platform: Platform) {
      const context = { clock, log: silentLog, name: "tested" };
      const connection = createConnection(context, platform.connect!);
      onTestFinished(connection.stop);
      await connection.dialIfDue();
      const dropped = async () => {
        await until(() => connection.state().state === "dropped");
        return (connection.state() as { reason: string }).reason;
      };
      return { ...connection, dropped };
    },
  };
}

/** A part that answers `message`. */
export function partFor(
  { address }: { address: string },
  text: string,
  fields: Partial<OutgoingPart> = {},
): OutgoingPart {
  const place = { id: crypto.randomUUID(), address, latestAddress: address };
  return { ...place, text, title: text, plain: false, index: 0, ...fields };
}

export function permissionCardFor(message: { address: string }, text: string): Card {
  const part = partFor(message, text, { id: "card.1" });
  const buttons = (["approve", "deny"] as const).map((action) => ({
    action,
    label: action,
    value: `${part.id}:${action}`,
  }));
  return { ...part, kind: "permission", state: "waiting", plainText: text, buttons };
}
