export { type OfflineQwen, prepareOfflineQwen } from "./offline-qwen.ts";
