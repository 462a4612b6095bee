export { qwenChatsFolder } from "./qwen.ts";
export {
  prepareRealAgent,
  REAL_AGENTS,
  type RealAgent,
  type RealAgentName,
} from "./real-agents.ts";
