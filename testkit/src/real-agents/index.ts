export { qwenChatsFolder } from "./qwen.ts";
export {
  prepareRealAgent,
  REAL_AGENTS,
  type RealAgentName,
} from "./real-agents.ts";
export { prepareTerminal, type TerminalAgentName } from "./terminal.ts";
