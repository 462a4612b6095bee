import { CHAT_TABLES } from "./chat/tables.ts";
import { APPROVALS_TABLE } from "./core/approvals.ts";
import { NOTICES_TABLE } from "./core/notices.ts";
import { CONVERSATION_TABLES } from "./core/tables.ts";
import { WAITS_TABLE } from "./core/waits.ts";
import { INBOX_TABLES } from "./github/inbox/tables.ts";
import { REACTIONS_TABLE } from "./github/public-lane/reaction-store.ts";
import { GITLAB_TABLE } from "./gitlab/reading-store.ts";

/** Migration N is item N - 1. A released one never changes: add another. */
export const MIGRATIONS = [
  [
    APPROVALS_TABLE,
    WAITS_TABLE,
    NOTICES_TABLE,
    CONVERSATION_TABLES,
    CHAT_TABLES,
    GITLAB_TABLE,
    INBOX_TABLES,
    REACTIONS_TABLE,
  ].join(""),
];
