import { PERMISSIONS_TABLE } from "./permissions/permission-store.ts";
import { TASKS_TABLE } from "./tasks/task-store.ts";
import { WATCHES_TABLE } from "./watch/watch-store.ts";

export const CHAT_TABLES = [TASKS_TABLE, PERMISSIONS_TABLE, WATCHES_TABLE].join("");
