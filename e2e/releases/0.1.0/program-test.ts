// How a user tests program.ts by hand. Like it, this is written against 0.1.0, and never edited.
import type { ChannelHost, OutgoingPart, Platform, SendResult } from "homeward/channel";
import type { Bench, ChannelUnderTest, Person } from "homeward/channel-tests";
import { createPlatform } from "./program.ts";

const ignore = (): void => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

export async function sendByHand(): Promise<string | number | undefined> {
  const host: ChannelHost = { receive: () => true, now: Date.now, fetch, log };
  const part: OutgoingPart = { address: "a", text: "Hi.", plain: false };
  const platform: Platform = createPlatform({}, host);
  await platform.polling?.collect({ mayWait: false, signal: AbortSignal.timeout(1) });
  await platform.findSent?.({ address: "a", marker: "m", sentAtMs: 1 });
  platform.preview?.({ id: "1", address: "a", text: "H" });

  const result: SendResult = await platform.send(part);
  switch (result.outcome) {
    case "sent":
      return result.url;
    case "deferred":
    case "refused":
      return result.retryAfterMs;
    case "bad-markup":
    case "unclear":
      return result.reason;
    default:
      return result satisfies never;
  }
}

const person: Person = { id: "1", name: "operator" };

export const subject: ChannelUnderTest = {
  limit: { size: 4000, unit: "characters" },
  hasDirectChats: true,
  people: [person, person, person],
  open: (): Bench => ({
    config: { type: "module" },
    posted: () => [{ sent: "Hi.", shown: "Hi." }],
    ...{ say: ignore, limitNextSend: ignore, loseNextAnswer: ignore, close: ignore },
  }),
};
