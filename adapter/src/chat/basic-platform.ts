/**
 * The channel API as release 0.1.0 had it. A channel's own tests build a host and a part by hand, and
 * switch over a result, so these types can gain nothing. A channel is given the full ones all the same.
 */
import type * as part from "./outbox/part.ts";
import type * as full from "./platform.ts";

export type ChannelHost = Pick<full.ChannelHost, "receive" | "now" | "fetch" | "log">;

export type OutgoingPart = Pick<part.OutgoingPart, "address" | "text" | "plain">;

export type SendResult = Exclude<part.SendResult, { outcome: "held" }>;

type BasicMember = "isPublic" | "dialect" | "findSent" | "polling" | "start" | "stop" | "preview";

export interface Platform
  extends Pick<full.Platform, BasicMember | "account" | "commandPrefix" | "addressOf"> {
  /** Makes one request, and neither retries nor sleeps. */
  send(part: OutgoingPart): Promise<SendResult>;
}

/** A channel module's default export. It throws if `options` are wrong, and says how. */
export type CreatePlatform = (options: Record<string, unknown>, host: ChannelHost) => Platform;
