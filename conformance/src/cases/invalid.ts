import { randomUUID } from "node:crypto";
import { invalidValues } from "../contract/arbitraries.ts";
import { operationNamed, schemaNamed } from "../contract/document.ts";
import { answered, type OperationId } from "../harness/answer.ts";
import type { Case, CaseContext, Profile } from "../harness/case.ts";
import { checkFits } from "../harness/client.ts";
import { pr } from "../steps/bindings.ts";
import { forGenerated } from "../steps/generated.ts";
import {
  openSession,
  promptBody,
  type Session,
  tryCreate,
  unknownSession,
} from "../steps/session.ts";

const RUNS = 40;
const LARGEST_BODY_BYTES = 1024 * 1024;
const NOT_JSON = ['{"prompt":', "{'cwd': 1}", "\u0000"];

interface Subject {
  id: string;
  operation: OperationId;
  /** A valid body, which the case damages in one place. It names nothing but the case's own session. */
  example(session: Session, context: CaseContext): object;
  /** Bodies that the schema refuses, and that the operation's description lets a daemon accept. */
  mayAccept?(body: unknown): boolean;
  /** The request names something that does not exist, and a daemon may notice that first. */
  mayMiss?: true;
}

function ownIds({ id }: Session, context: CaseContext): object {
  // A daemon that wrongly accepts a damaged list might take it to name somebody else's session.
  context.daemon();
  return { sessionIds: [id] };
}

const SUBJECTS: Subject[] = [
  {
    id: "invalid.prompt",
    operation: "promptSession",
    example(_, context): object {
      // A daemon that wrongly admits one of these would run it.
      context.needPrompts();
      return promptBody(context.newText());
    },
  },
  { id: "invalid.resume", operation: "restoreSession", example: ({ cwd }) => ({ cwd }) },
  {
    id: "invalid.bind",
    operation: "bindPr",
    example: () => ({ pr: { ...pr(1), state: "open" } }),
    mayAccept: (body) => Object(body).pr === undefined,
  },
  { id: "invalid.archive", operation: "archiveSessions", example: ownIds },
  { id: "invalid.unarchive", operation: "unarchiveSessions", example: ownIds },
  { id: "invalid.delete", operation: "deleteSessions", example: ownIds },
  {
    id: "invalid.permission",
    operation: "answerPermission",
    example: () => ({ outcome: { outcome: "selected", optionId: "any" } }),
    mayMiss: true,
  },
  { id: "invalid.settle", operation: "settlePrompt", example: () => ({ idempotencyKey: "key" }) },
];

function caseFor({ id, operation, example, mayAccept, mayMiss }: Subject): Case {
  const refusals = mayMiss ? ["400", "404"] : ["400"];
  const { profile, method, path, requestSchema = {} } = operationNamed(operation);
  return {
    id,
    profile: profile as Profile,
    rule: `${method} ${path} answers 400 to a body that is not JSON, or does not fit the contract.`,
    async run(context) {
      const session = await openSession(context);
      const bodies = invalidValues(requestSchema, example(session, context)).filter(
        (body) => !mayAccept?.(body),
      );
      const params = { ...session.params, requestId: randomUUID() };
      for (const rawBody of NOT_JSON) {
        answered(await context.send(operation, { params, rawBody }), ...refusals);
      }
      await forGenerated(context, bodies, RUNS, async (body) => {
        answered(await context.send(operation, { params, body }), ...refusals);
      });
    },
  };
}

export const invalidRequestCases: Case[] = [
  ...SUBJECTS.map(caseFor),
  {
    id: "invalid.create",
    profile: "sessions",
    rule: "POST /session answers 400 to a body that does not fit the contract.",
    async run(context) {
      const { cwd } = await openSession(context);
      const bodies = invalidValues(schemaNamed("CreateSessionRequest"), {
        cwd,
        sourceType: "channel",
      });
      await forGenerated(context, bodies, RUNS, async (body) => {
        answered(checkFits((await tryCreate(context, Object(body))).answer), "400");
      });
    },
  },
  {
    id: "invalid.large-body",
    profile: "core",
    rule: "A body of 1 MiB is read. A larger one is read too, or gets 413.",
    async run(context) {
      const padding = LARGEST_BODY_BYTES - JSON.stringify(promptBody("")).length;
      const send = (length: number) =>
        context.send("promptSession", {
          params: unknownSession(),
          body: promptBody("x".repeat(length)),
        });
      answered(await send(padding), "404");
      answered(await send(padding + 1), "413", "404");
    },
  },
];
