import { OUTBOX_TABLE } from "./outbox/outbox-store.ts";
import { MESSAGE_TABLES } from "./turns/message-store.ts";
import { THREAD_TABLES } from "./turns/thread-store.ts";

export const CONVERSATION_TABLES = [MESSAGE_TABLES, THREAD_TABLES, OUTBOX_TABLE].join("");
