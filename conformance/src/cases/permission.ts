import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Schemas } from "@homeward/sdk";
import { type Answer, accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { openEvents } from "../steps/events.ts";
import { asClient, openSession, unknownSession } from "../steps/session.ts";
import { turnEnd } from "../steps/turns.ts";

type OptionKind = Schemas["PermissionRequest"]["options"][number]["kind"];

interface Asked {
  optionId(kind: OptionKind): string;
  answer(optionId: string, clientId?: string): Promise<Answer>;
  answerWith(body: object): Promise<Answer>;
  /** Waits for the turn to end, and tells whether the command ran. */
  ran(): Promise<boolean>;
}

/** Has the agent ask to run a command that leaves a file behind. */
async function ask(context: CaseContext): Promise<Asked> {
  const { standIn, workspace } = context.daemon();
  const [text, file] = [context.newText(), `${randomUUID()}.txt`];
  standIn.on(text, { kind: "shell", command: `touch ${file}`, ask: true });
  const session = await openSession(context);
  const stream = await openEvents(context, session);
  const promptId = await session.admit(text);
  const { data } = await stream.next("permission_request");
  const { requestId, options } = data as Schemas["PermissionRequest"];
  const params = { ...session.params, requestId };
  const answerWith = (body: object, clientId = session.clients[0]): Promise<Answer> =>
    context.send("answerPermission", { params, body, ...asClient(clientId) });

  return {
    optionId(kind: OptionKind): string {
      const option = options.find((offered) => offered.kind === kind);
      check(option, `The request offers no option of the kind ${kind}.`);
      return option.optionId;
    },
    answer: (optionId, clientId) => answerWith(selecting(optionId), clientId),
    answerWith,
    async ran(): Promise<boolean> {
      const resolved = await stream.next("permission_resolved");
      checkEqual(resolved.data.requestId, requestId, "The resolved requestId");
      await turnEnd(context, session, promptId);
      return existsSync(join(workspace, file));
    },
  };
}

function selecting(optionId: string): Schemas["PermissionAnswer"] {
  return { outcome: { outcome: "selected", optionId } };
}

export const permissionCases: Case[] = [
  {
    id: "permission.allowed",
    profile: "sessions",
    rule: "A permission request is streamed, and the command runs once it is allowed.",
    async run(context) {
      const asked = await ask(context);
      accepted(await asked.answer(asked.optionId("allow_once")));
      check(await asked.ran(), "The command did not run.");
    },
  },
  {
    id: "permission.first-answer-counts",
    profile: "sessions",
    rule: "A command that was refused does not run, and a later answer gets 404.",
    async run(context) {
      const asked = await ask(context);
      accepted(await asked.answer(asked.optionId("reject_once")));
      answered(await asked.answer(asked.optionId("allow_once")), "404");
      check(!(await asked.ran()), "The command ran.");
    },
  },
  {
    id: "permission.bad-answer",
    profile: "sessions",
    rule: "A malformed answer, an option that was not offered or an unknown client is refused, and the request still waits.",
    async run(context) {
      const asked = await ask(context);
      for (const outcome of [undefined, "selected", { outcome: "selected" }, { outcome: "yes" }]) {
        answered(await asked.answerWith({ outcome }), "400");
      }
      answered(await asked.answer(randomUUID()), "400 invalid_option_id");
      answered(
        await asked.answer(asked.optionId("allow_once"), randomUUID()),
        "400 invalid_client_id",
      );
      accepted(await asked.answer(asked.optionId("reject_once")));
      check(!(await asked.ran()), "The command ran.");
    },
  },
  {
    id: "permission.unknown",
    profile: "sessions",
    rule: "An answer to an unknown request, or in an unknown session, gets 404.",
    async run(context) {
      for (const session of [(await openSession(context)).params, unknownSession()]) {
        const params = { ...session, requestId: randomUUID() };
        answered(await context.send("answerPermission", { params, body: selecting("any") }), "404");
      }
    },
  },
];
