// What a third party's channel is written against. See docs/writing-a-channel.md.

export type {
  ChannelHost,
  CreatePlatform,
  OutgoingPart,
  Platform,
  SendResult,
} from "./chat/basic-platform.ts";
export { type Dialect, markdownDialect } from "./chat/outbox/dialect.ts";
export type { FindResult, SentQuery } from "./chat/outbox/transport.ts";
export type { ChannelHost as FullHost, Platform as FullPlatform } from "./chat/platform.ts";
export type { Message } from "./chat/turns/message.ts";
export type { Preview } from "./chat/watch/streaming.ts";
