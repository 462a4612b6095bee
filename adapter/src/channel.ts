// What a third party's channel is written against. See docs/writing-a-channel.md.

export type {
  ChannelHost,
  CreatePlatform,
  OutgoingPart,
  Platform,
  SendResult,
} from "./chat/basic-platform.ts";
export type { Card, Press } from "./chat/outbox/card.ts";
export { type Dialect, markdownDialect } from "./chat/outbox/dialect.ts";
export type { Attachment, OutgoingFile } from "./chat/outbox/media.ts";
export type { OutgoingPart as FullPart, SendResult as FullSendResult } from "./chat/outbox/part.ts";
export type { FindResult, SentQuery } from "./chat/outbox/transport.ts";
export type {
  ChannelHost as FullHost,
  LoginDialog,
  Platform as FullPlatform,
} from "./chat/platform.ts";
export type { Message, TurnSignal } from "./chat/turns/message.ts";
export type { Preview } from "./chat/watch/streaming.ts";
export type { Link } from "./chat/wire/link.ts";
