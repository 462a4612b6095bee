import type { ChannelContext } from "../channel-context.ts";
import type { Core } from "../core/core.ts";
import type { Dialect } from "../core/dialect.ts";
import type { PermissionStore } from "./permissions/permission-store.ts";
import type { ChatSettings } from "./settings.ts";
import type { TaskStore } from "./tasks/task-store.ts";
import type { Trust } from "./trust.ts";
import type { WatchStore } from "./watch/watch-store.ts";

/** What the steps of a chat work with. */
export interface ChatParts {
  context: ChannelContext;
  settings: ChatSettings;
  dialect: Dialect;
  core: Core;
  tasks: TaskStore;
  permissions: PermissionStore;
  watches: WatchStore;
  trust: Trust;
}
