import { randomUUID } from "node:crypto";
import { MOST_BINDINGS } from "../contract/limits.ts";
import { type Answer, accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { checkEqual } from "../harness/check.ts";
import { bind, numbersOf, type Pr, pr } from "../steps/bindings.ts";
import { asClient, openSession, type Session, unknownSession } from "../steps/session.ts";

const BAD_URLS = [
  "javascript:alert(1)",
  "file:///notes.txt",
  `${pr(1).url}\u001b[2J`,
  `${pr(1).url}\nx`,
  "",
];

function sendBind(
  context: CaseContext,
  { params }: Pick<Session, "params">,
  target: Pr,
): Promise<Answer<"bindPr">> {
  return context.send("bindPr", { params, body: { pr: target } });
}

export const bindCases: Case[] = [
  {
    id: "bind.order",
    profile: "sessions",
    rule: "Bindings are listed oldest first, and binding again moves a pull request to the end.",
    async run(context) {
      const session = await openSession(context);
      await bind(context, session, pr(1));
      checkEqual(
        numbersOf(accepted(await sendBind(context, session, pr(2)))),
        [1, 2],
        "The numbers",
      );
      checkEqual(
        numbersOf(accepted(await sendBind(context, session, pr(1)))),
        [2, 1],
        "The numbers",
      );
    },
  },
  {
    id: "bind.identity",
    profile: "sessions",
    rule: "A pull request is known by its URL, so one number in two repositories is two bindings.",
    async run(context) {
      const session = await openSession(context);
      const [first, second] = [pr(1), pr(1, "acme/gears")];
      await bind(context, session, first);
      const { prs } = accepted(await sendBind(context, session, second));
      checkEqual(
        prs.map(({ url }) => url),
        [first.url, second.url],
        "The URLs",
      );
    },
  },
  {
    id: "bind.limit",
    profile: "sessions",
    rule: `A session keeps its ${MOST_BINDINGS} latest bindings.`,
    async run(context) {
      const session = await openSession(context);
      const kept = Array.from({ length: MOST_BINDINGS }, (_, index) => index + 2);
      for (const number of [1, ...kept.slice(0, -1)]) await bind(context, session, pr(number));
      const answer = await sendBind(context, session, pr(MOST_BINDINGS + 1));
      checkEqual(numbersOf(accepted(answer)), kept, "The numbers");
    },
  },
  {
    id: "bind.bad-url",
    profile: "sessions",
    rule: "A URL that is not http or https, or has control characters, is refused and binds nothing.",
    async run(context) {
      const session = await openSession(context);
      for (const url of BAD_URLS) {
        answered(await sendBind(context, session, { number: 1, url }), "400");
      }
      checkEqual(numbersOf(accepted(await sendBind(context, session, pr(2)))), [2], "The numbers");
    },
  },
  {
    id: "bind.unknown-client",
    profile: "sessions",
    rule: "A bind that names a client which is not attached gets 400 invalid_client_id.",
    async run(context) {
      const { params } = await openSession(context);
      const call = { params, body: { pr: pr(1) }, ...asClient(randomUUID()) };
      answered(await context.send("bindPr", call), "400 invalid_client_id");
    },
  },
  {
    id: "bind.unknown-session",
    profile: "sessions",
    rule: "A bind to an unknown session gets 404 session_not_found.",
    async run(context) {
      answered(
        await sendBind(context, { params: unknownSession() }, pr(1)),
        "404 session_not_found",
      );
    },
  },
];
