import type { Schemas } from "@homeward/sdk";
import * as fc from "fast-check";
import { validValues } from "../contract/arbitraries.ts";
import { schemaNamed } from "../contract/document.ts";
import { accepted, answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { forGenerated } from "../steps/generated.ts";
import { openSession } from "../steps/session.ts";
import { received } from "../steps/turns.ts";

const RUNS = 15;

export const validRequestCases: Case[] = [
  {
    id: "valid.prompt",
    profile: "core",
    rule: "Any prompt that fits the contract is admitted, and its text reaches the agent unchanged.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const bodies = validValues<Schemas["PromptRequest"]>(schemaNamed("PromptRequest"));
      const usedKeys = new Set<string | undefined>();
      await forGenerated(context, bodies, RUNS, async ({ prompt, idempotencyKey, ...rest }) => {
        // The frame keeps an agent from reading the text as a command, or trimming it.
        const text = `${context.newText()} <${prompt.map((block) => block.text).join("")}>`;
        // A generated key can come twice, and would then rightly queue nothing.
        const key = usedKeys.has(idempotencyKey) ? undefined : idempotencyKey;
        usedKeys.add(key);
        const body = { ...rest, idempotencyKey: key, prompt: [{ ...prompt[0], text }] };
        accepted(await context.send("promptSession", { params: session.params, body }));
        const delivery = await received(context, text.slice(0, text.indexOf("<")));
        check(delivery.text.includes(text), `The agent got ${JSON.stringify(delivery.text)}.`);
      });
    },
  },
  {
    id: "valid.bind",
    profile: "sessions",
    rule: "Any pull request that fits the contract is bound, whoever its provider is.",
    async run(context) {
      const { params } = await openSession(context);
      const url = fc.webPath().map((path) => `https://conformance.invalid/acme${path}`);
      const bodies = validValues<Schemas["BindRequest"]>(schemaNamed("BindRequest"), { url });
      await forGenerated(context, bodies, RUNS, async (body) => {
        const last = accepted(await context.send("bindPr", { params, body })).prs.at(-1);
        checkEqual([last?.number, last?.url], [body.pr.number, body.pr.url], "The latest binding");
      });
    },
  },
  {
    id: "valid.session-id",
    profile: "core",
    rule: "Any text in the place of a session's id gets a clear refusal.",
    async run(context) {
      const texts = fc.oneof(
        fc.string({ unit: "binary" }),
        fc.constantFrom("/", "../..", "%", "' --"),
      );
      await forGenerated(context, texts, RUNS, async (text) => {
        const params = { id: `conformance-${text}` };
        answered(await context.send("restoreSession", { params, body: {} }), "404", "400");
      });
    },
  },
];
