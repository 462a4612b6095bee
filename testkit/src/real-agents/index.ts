export { qwenChatsFolder } from "./qwen.ts";
export {
  prepareRealAgent,
  REAL_AGENTS,
  type RealAgent,
  type RealAgentName,
} from "./real-agents.ts";
export { prepareTerminal, TERMINAL_AGENTS, type TerminalAgentName } from "./terminal.ts";
