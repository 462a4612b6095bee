import type { ChannelContext } from "../../channels/channel.ts";
import type { Dialect } from "../outbox/dialect.ts";
import type { Conversations } from "../turns/conversations.ts";
import type { PermissionStore } from "./permission-store.ts";
import type { ChatSettings, Trust } from "./settings.ts";
import type { TaskStore } from "./task-store.ts";
import type { WatchStore } from "./watch-store.ts";

/** What the steps of a chat work with. */
export interface ChatState {
  context: ChannelContext;
  settings: ChatSettings;
  dialect: Dialect;
  conversations: Conversations;
  tasks: TaskStore;
  permissions: PermissionStore;
  watches: WatchStore;
  trust: Trust;
}
