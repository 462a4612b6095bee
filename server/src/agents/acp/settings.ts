import type { SessionUpdate } from "@agentclientprotocol/sdk";
import { z } from "zod";
import { type AgentSettings, type Choice, ChoiceError } from "../agent.ts";
import { readAgentError, wordsOf } from "./agent-error.ts";
import type { Handshake } from "./connection.ts";

const METHOD_NOT_FOUND = -32601;
/** The model comes first, since which modes there are can depend on it. */
const KINDS = ["model", "mode"] as const;
type Kind = (typeof KINDS)[number];

/** An agent's modes, or its models. */
interface Selector {
  current: string | undefined;
  offered: { id: string; name: string }[];
  /** Set if the agent takes it as a config option. */
  configId?: string;
}

// The SDK checks what an agent asks, but not what it answers.
const value = z.object({ value: z.string(), name: z.string() });
const group = z.object({ options: z.array(value) });
const configOption = z.object({
  id: z.string(),
  category: z.string().nullish(),
  currentValue: z.unknown(),
  options: z.array(z.union([value, group])).catch([]),
});
const modes = z.object({
  currentModeId: z.string(),
  availableModes: z.array(z.object({ id: z.string(), name: z.string() })),
});
const models = z.object({
  currentModelId: z.string(),
  availableModels: z.array(z.object({ modelId: z.string(), name: z.string() })),
});
const report = z
  .object({
    modes: modes.optional().catch(undefined),
    models: models.optional().catch(undefined),
    configOptions: z.array(configOption).catch([]),
  })
  .catch({ configOptions: [] });

/** The mode and the model of one conversation. Most agents forget both when their process ends. */
export interface Settings {
  /** Reads the agent's answer to a new or restored session, and puts the choice into effect. */
  open(agent: Handshake, sessionId: string, answer: unknown): Promise<void>;
  choose(choice: Choice): Promise<void>;
  /** A change in a turn, such as "allow all edits" or `/model`, is kept like a choice. */
  hear(update: SessionUpdate): void;
  changeMode(modeId: string): void;
  read(): AgentSettings;
}

/** `defaultMode` is the config file's. It is not stored, so that a change there takes effect. */
export function createSettings(first: Choice, defaultMode: string | undefined): Settings {
  const chosen = { ...first };
  const selectors: Partial<Record<Kind, Selector>> = {};
  const options = new Map<string, unknown>();
  let conversation: { agent: Handshake; sessionId: string } | undefined;

  function take(answer: unknown): void {
    const { modes, models, configOptions } = report.parse(answer);
    if (modes) selectors.mode = { current: modes.currentModeId, offered: modes.availableModes };
    if (models) {
      const offered = models.availableModels.map(({ modelId: id, name }) => ({ id, name }));
      selectors.model = { current: models.currentModelId, offered };
    }
    for (const { id: configId, category, currentValue, options: values } of configOptions) {
      options.set(configId, currentValue);
      if (category !== "mode" && category !== "model") continue;
      const offered = values
        .flatMap((one) => ("options" in one ? one.options : one))
        .map(({ value: id, name }) => ({ id, name }));
      selectors[category] = { current: String(currentValue), offered, configId };
    }
  }

  async function set(kind: Kind, wanted: string): Promise<void> {
    if (conversation === undefined) return;
    const { agent, sessionId } = conversation;
    const { current, offered = [], configId } = selectors[kind] ?? {};
    const id = idOf(wanted, offered);
    if (id === current) return;
    const request =
      configId === undefined
        ? agent.peer.request(`session/set_${kind}`, { sessionId, [`${kind}Id`]: id })
        : agent.peer.request("session/set_config_option", { sessionId, configId, value: id });
    take(await request);
    selectors[kind] = { offered, ...selectors[kind], current: id };
  }

  /** An agent that refuses is not used: it might ask less than was meant, or cost more. */
  function refusal(kind: Kind, wanted: string, error: unknown): Error {
    const names = selectors[kind]?.offered.map(shownName).join(", ");
    const others = names ? `its ${kind}s are ${names}` : `it lists no ${kind}s`;
    return new ChoiceError(`it refused the ${kind} ${wanted} (${wordsOf(error)}), and ${others}`);
  }

  async function choose(choice: Choice): Promise<void> {
    for (const kind of KINDS) {
      const wanted = choice[kind];
      if (wanted === undefined) continue;
      await set(kind, wanted).catch((error: unknown) => {
        throw refusal(kind, wanted, error);
      });
      chosen[kind] = wanted;
    }
  }

  function keepChanges(change: () => void): void {
    const before = KINDS.map((kind) => selectors[kind]?.current);
    change();
    KINDS.forEach((kind, index) => {
      const now = selectors[kind]?.current;
      if (before[index] !== undefined && now !== before[index]) chosen[kind] = now;
    });
  }

  function changeMode(current: string): void {
    keepChanges(() => {
      selectors.mode = { offered: [], ...selectors.mode, current };
    });
  }

  function shown(kind: Kind): string | undefined {
    const { current: id, offered = [] } = selectors[kind] ?? {};
    return id && shownName(offered.find((one) => one.id === id) ?? { id, name: id });
  }

  return {
    async open(agent, sessionId, answer) {
      conversation = { agent, sessionId };
      take(answer);
      await choose(chosen);
      if (chosen.mode !== undefined || defaultMode === undefined) return;
      await set("mode", defaultMode).catch((error: unknown) => {
        const hasNoModes = !selectors.mode && readAgentError(error).code === METHOD_NOT_FOUND;
        if (!hasNoModes) throw refusal("mode", defaultMode, error);
      });
    },
    choose,
    hear(update) {
      if (update.sessionUpdate === "current_mode_update") changeMode(update.currentModeId);
      if (update.sessionUpdate === "config_option_update") keepChanges(() => take(update));
    },
    changeMode,
    read: () => ({
      chosen: { ...chosen },
      mode: shown("mode"),
      model: shown("model"),
      warning: conversation?.agent.dialect.withoutAsking(selectors.mode?.current ?? "", options),
    }),
  };
}

/** A name that is not on offer is still put to the agent, which may know more than it lists. */
function idOf(wanted: string, offered: Selector["offered"]): string {
  const isWanted = (text: string): boolean => text.toLowerCase() === wanted.trim().toLowerCase();
  const found =
    offered.find(({ id }) => isWanted(id)) ?? offered.find(({ name }) => isWanted(name));
  return found?.id ?? wanted.trim();
}

/** Copilot's ids are URLs, and Qwen Code's hold a provider. Their names are what a person types. */
function shownName({ id, name }: Selector["offered"][number]): string {
  return /[#(]/.test(id) ? name.toLowerCase() : id;
}
