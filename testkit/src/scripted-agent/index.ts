export type { Received, ReceivedPrompt } from "./agent-folder.ts";
export { type PipedAgent, startPipedAgent } from "./piped-agent.ts";
export { type Rule, type ShellStep, type Step, stepsFor, withReply } from "./script.ts";
export { createScriptedAgent, type ScriptedAgent } from "./scripted-agent.ts";
