// What a third party's channel is written against. See docs/writing-a-channel.md.

export type { Card, Press } from "./chat/outbox/card.ts";
export { type Dialect, markdownDialect } from "./chat/outbox/dialect.ts";
export type { Attachment, OutgoingFile } from "./chat/outbox/media.ts";
export type { OutgoingPart, SendResult } from "./chat/outbox/part.ts";
export type { FindResult, SentQuery } from "./chat/outbox/transport.ts";
export type { ChannelHost, CreatePlatform, LoginDialog, Platform } from "./chat/platform.ts";
export type { Message, TurnSignal } from "./chat/turns/message.ts";
export type { Preview } from "./chat/watch/streaming.ts";
export type { Link } from "./chat/wire/link.ts";
