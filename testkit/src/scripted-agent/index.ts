export type { Received } from "./agent-folder.ts";
export { startPipedAgent } from "./piped-agent.ts";
export {
  createGates,
  type Gates,
  PERMISSION_OPTIONS,
  type Rule,
  type ShellStep,
  type Step,
  stepsFor,
  withReply,
} from "./script.ts";
export { createScriptedAgent, type ScriptedAgent } from "./scripted-agent.ts";
