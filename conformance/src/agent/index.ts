export type { Received, ReceivedPrompt } from "./agent-folder.ts";
export type { Step } from "./script.ts";
export { createScriptedAgent, type ScriptedAgent } from "./scripted-agent.ts";
