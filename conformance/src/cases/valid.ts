import type { Schemas } from "@homeward/sdk";
import * as fc from "fast-check";
import { validValues } from "../contract/arbitraries.ts";
import { schemaNamed } from "../contract/document.ts";
import { forGenerated } from "../steps/generated.ts";
import { openSession } from "../steps/session.ts";
import { received } from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const RUNS = 15;

export const validRequestCases: Case[] = [
  {
    id: "valid.prompt",
    profile: "core",
    rule: "Any prompt that fits the contract is admitted, and its text reaches the agent unchanged.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const bodies = validValues<Schemas["PromptRequest"]>(schemaNamed("PromptRequest"));
      const usedKeys = new Set<string | undefined>();
      await forGenerated(trial, bodies, RUNS, async ({ prompt, idempotencyKey, ...rest }) => {
        // The frame keeps an agent from reading the text as a command, or trimming it.
        const text = `${trial.newText()} <${prompt.map((block) => block.text).join("")}>`;
        // A generated key can come twice, and would then rightly queue nothing.
        const key = usedKeys.has(idempotencyKey) ? undefined : idempotencyKey;
        usedKeys.add(key);
        const body = { ...rest, idempotencyKey: key, prompt: [{ ...prompt[0], text }] };
        accepted(await trial.send("promptSession", { params: session.params, body }));
        const delivery = await received(trial, text.slice(0, text.indexOf("<")));
        check(delivery.text.includes(text), `The agent got ${JSON.stringify(delivery.text)}.`);
      });
    },
  },
  {
    id: "valid.bind",
    profile: "sessions",
    rule: "Any pull request that fits the contract is bound, whoever its provider is.",
    async run(trial) {
      const { params } = await openSession(trial);
      const url = fc.webPath().map((path) => `https://conformance.invalid/acme${path}`);
      const bodies = validValues<Schemas["BindRequest"]>(schemaNamed("BindRequest"), { url });
      await forGenerated(trial, bodies, RUNS, async (body) => {
        const last = accepted(await trial.send("bindPr", { params, body })).prs.at(-1);
        checkEqual([last?.number, last?.url], [body.pr.number, body.pr.url], "The latest binding");
      });
    },
  },
  {
    id: "valid.session-id",
    profile: "core",
    rule: "Any text in the place of a session's id gets a clear refusal.",
    async run(trial) {
      const texts = fc.oneof(
        fc.string({ unit: "binary" }),
        fc.constantFrom("/", "../..", "%", "' --"),
      );
      await forGenerated(trial, texts, RUNS, async (text) => {
        const params = { id: `conformance-${text}` };
        answered(await trial.send("restoreSession", { params, body: {} }), "404", "400");
      });
    },
  },
];
