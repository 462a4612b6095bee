import { DELIVERY_MARK, HOSTED_VARIABLE } from "./terminal-dialect.ts";

/** opencode has plugins and no hooks. This one runs ours, in the form that the other agents use. */
export function pluginSource(launcher: string): string {
  return `// Written by homeward setup. To take it out, run: homeward setup --remove
import { spawn } from "node:child_process";

const LAUNCHER = ${JSON.stringify(launcher)};
const OFFER_ID = /^\\${DELIVERY_MARK}\\w+/;

export const Homeward = async ({ client, directory }) => {
  if (process.env.${HOSTED_VARIABLE}) return {};
  const sessions = new Map();
  const parents = new Map();
  const handedOver = new Set();
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);

  /** Resolves with the offer that the hook printed, if any. It never rejects. */
  const hook = (mode, id, event, fields) =>
    new Promise((resolve) => {
      const child = spawn(LAUNCHER, ["opencode", mode], { stdio: ["pipe", "ignore", "pipe"] });
      let text = "";
      child.stderr.setEncoding("utf8").on("data", (piece) => (text += piece));
      child.on("error", () => resolve()).on("close", (code) => resolve(code === 2 ? text : undefined));
      const input = { session_id: id, cwd: directory, hook_event_name: event, ...fields };
      child.stdin.on("error", () => {}).end(JSON.stringify(input));
    }).catch(() => {});

  async function wait(id, session) {
    session.waits = true;
    for (let text; (text = await hook("wait", id, "Stop")); ) {
      const offer = OFFER_ID.exec(text)?.[0];
      if (handedOver.has(offer)) continue;
      // With no agent named, Plan mode would become Build.
      const body = { ...session.choice, parts: [{ type: "text", text }] };
      const sent = await client.session.promptAsync({ path: { id }, body }).catch(() => {});
      if (sent && !sent.error) handedOver.add(offer);
    }
    session.waits = false;
  }

  function close(id) {
    sessions.delete(id);
    return hook("report", id, "SessionEnd");
  }

  const call = ({ tool, sessionID, callID }, event, args, output) =>
    hook("call", rootOf(sessionID), event, {
      tool_name: tool,
      tool_use_id: callID,
      tool_input: args,
      tool_response: output,
    });

  return {
    async "chat.message"({ sessionID: id }, { message, parts }) {
      if (parents.has(id)) return;
      // /new fires no event. A message in another session shows that an idle one was left.
      for (const [other, { busy }] of sessions) if (other !== id && !busy) close(other);
      const session = sessions.get(id) ?? {};
      sessions.set(id, Object.assign(session, { busy: true }));
      session.choice = { agent: message.agent, model: message.model };
      await hook("report", id, "UserPromptSubmit", { prompt: parts.map(({ text }) => text).join("") });
      if (!session.waits) wait(id, session);
    },
    "tool.execute.before": (input, { args }) => call(input, "PreToolUse", args),
    "tool.execute.after": (input, result) => {
      const event = result?.metadata?.exit ? "PostToolUseFailure" : "PostToolUse";
      return call(input, event, input.args, result?.output ?? result);
    },
    async event({ event: { type, properties } }) {
      const { sessionID: id, info } = properties ?? {};
      if (type === "session.created" && info?.parentID) parents.set(info.id, info.parentID);
      if (type !== "session.idle" || !sessions.has(id)) return;
      sessions.get(id).busy = false;
      await hook("report", id, "Stop");
    },
    dispose: () => Promise.all([...sessions.keys()].map(close)),
  };
};
`;
}
