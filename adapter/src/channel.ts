// What a third party's channel is written against. See docs/writing-a-channel.md.
export type { ChannelHost, CreatePlatform, Platform } from "./chat/platform.ts";
export type { Preview } from "./chat/watch/streaming.ts";
export type { Dialect } from "./core/dialect.ts";
export { markdownDialect } from "./core/markdown-dialect.ts";
export type { Message } from "./core/message.ts";
export type { FindResult, OutgoingPart, SendResult, SentQuery } from "./core/transport.ts";
