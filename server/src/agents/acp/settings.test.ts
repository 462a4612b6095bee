import { expect, test } from "vitest";
import { ChoiceError } from "../agent.ts";
import { claude } from "../dialects/claude.ts";
import { codex } from "../dialects/codex.ts";
import { copilot } from "../dialects/copilot.ts";
import { gemini } from "../dialects/gemini.ts";
import { opencode } from "../dialects/opencode.ts";
import { plain } from "../dialects/plain.ts";
import { qwen } from "../dialects/qwen.ts";
import { createSettings } from "./settings.ts";

const AUTOPILOT = "https://example.com/session-modes#autopilot";
const LISTS = {
  modes: {
    currentModeId: "default",
    availableModes: [
      { id: "default", name: "Default" },
      { id: AUTOPILOT, name: "Autopilot" },
    ],
  },
  models: { currentModelId: "small", availableModels: [{ modelId: "large", name: "Large 2" }] },
};

function options(model: string, mode: string) {
  const values = (...ids: string[]) => ids.map((value) => ({ value, name: value }));
  return [
    {
      id: "m",
      category: "model",
      currentValue: model,
      options: [{ options: values("small", "large") }],
    },
    { id: "mode", category: "mode", currentValue: mode, options: values("build", "plan") },
  ];
}

async function open(answer, choice = {}, { defaultMode, dialect = plain, refusal } = {}) {
  const requests = [];
  async function request(method, { sessionId: _, ...params }) {
    requests.push([method, params]);
    if (refusal) throw Object.assign(new Error("Not known"), { code: refusal });
    return {};
  }
  const settings = createSettings(choice, defaultMode);
  await settings.open({ peer: { request }, dialect }, "s", answer);
  return { settings, requests };
}

test("a mode and a model are set by id or by name, in whichever way the agent offers", async () => {
  const listed = await open(LISTS, { model: "large 2", mode: "autopilot" });
  expect(listed.requests).toEqual([
    ["session/set_model", { modelId: "large" }],
    ["session/set_mode", { modeId: AUTOPILOT }],
  ]);
  expect(listed.settings.read()).toMatchObject({ model: "large", mode: "autopilot" });

  const configured = await open(
    { configOptions: options("small", "build") },
    { model: "LARGE", mode: "build" },
  );
  expect(configured.requests).toEqual([
    ["session/set_config_option", { configId: "m", value: "large" }],
  ]);
});

test("the config file's mode gives way to a choice, and is never kept as one", async () => {
  const answer = { configOptions: options("small", "build") };
  const plainly = await open(answer, {}, { defaultMode: "plan" });
  expect(plainly.settings.read()).toEqual({ chosen: {}, mode: "plan", model: "small" });
  expect((await open(answer, { mode: "build" }, { defaultMode: "plan" })).requests).toEqual([]);
});

test("what changes in a turn is kept as a choice, and what is merely repeated is not", async () => {
  const { settings } = await open({ configOptions: options("small", "build") });
  settings.hear({
    sessionUpdate: "config_option_update",
    configOptions: options("large", "build"),
  });
  expect(settings.read().chosen).toEqual({ model: "large" });
  settings.hear({ sessionUpdate: "current_mode_update", currentModeId: "plan" });
  expect(settings.read().chosen).toEqual({ model: "large", mode: "plan" });
});

test("a refusal names what is on offer, and only the config file's mode may go unsupported", async () => {
  await expect(open(LISTS, { mode: "wild" }, { refusal: -32602 })).rejects.toEqual(
    new ChoiceError("it refused the mode wild (Not known), and its modes are default, autopilot"),
  );
  await expect(open(null, { mode: "plan" }, { refusal: -32601 })).rejects.toThrow("lists no modes");
  const { settings } = await open(null, {}, { defaultMode: "plan", refusal: -32601 });
  expect(settings.read().mode).toBeUndefined();
});

test.each([
  ["default", undefined, claude],
  ["acceptEdits", "edits files without asking", claude],
  ["auto", "asks a model", claude],
  ["bypassPermissions", "runs commands without asking", claude],
  ["workspace-write", undefined, codex],
  ["agent", "asks a model", codex],
  ["agent-full-access", "runs commands without asking", codex],
  ["autoEdit", "edits files without asking", gemini],
  ["yolo", "runs commands without asking", qwen],
  ["plan", "opencode.json", opencode],
  ["https://example.com/session-modes#agent", undefined, copilot],
  [AUTOPILOT, "runs commands without asking", copilot],
])("the warning for the mode %s is: %s", async (currentModeId, words, dialect) => {
  const { settings } = await open(
    { modes: { currentModeId, availableModes: [] } },
    {},
    { dialect },
  );
  expect(settings.read().warning).toEqual(words && expect.stringContaining(words));
});
