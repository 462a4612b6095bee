// What a third party's channel is written against. See docs/writing-a-channel.md.

export { type Dialect, markdownDialect } from "./chat/outbox/dialect.ts";
export type { FindResult, OutgoingPart, SendResult, SentQuery } from "./chat/outbox/transport.ts";
export type { ChannelHost, CreatePlatform, Platform } from "./chat/platform.ts";
export type { Message } from "./chat/turns/message.ts";
export type { Preview } from "./chat/watch/streaming.ts";
