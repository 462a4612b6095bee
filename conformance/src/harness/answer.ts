import type { IncomingMessage } from "node:http";
import type { Schemas } from "@homeward/sdk";
import type { AnswerHead } from "../contract/validate.ts";
import { check } from "./check.ts";
import type { Exchange } from "./exchange.ts";

/** The body of each operation's success. */
interface Bodies {
  listPrBindings: Schemas["PrBindings"];
  promptSession: Schemas["Admission"];
  restoreSession: Schemas["Attachment"];
  detachSession: undefined;
  getHealth: Schemas["Health"];
  getCapabilities: Schemas["Capabilities"];
  createSession: Schemas["Attachment"];
  bindPr: Schemas["SessionPrs"];
  closeSession: undefined;
  archiveSessions: Schemas["ArchiveResult"];
  unarchiveSessions: Schemas["UnarchiveResult"];
  deleteSessions: Schemas["DeleteResult"];
  streamSessionEvents: undefined;
  getTurn: Schemas["Turn"];
  answerPermission: object;
  settlePrompt: Schemas["Settlement"];
  unbindPr: Schemas["SessionPrs"];
}

export type OperationId = keyof Bodies;

export interface Answer<Id extends OperationId = OperationId> extends AnswerHead {
  code: string | undefined;
  /** Has this type only once `accepted` has passed. */
  body: Bodies[Id];
  /** Absent for an event stream, which is read from `response`. */
  text: string | undefined;
  response: IncomingMessage;
  exchange: Exchange;
}

/** The contract gives each operation one success status, and the client has checked that. */
export function accepted<Id extends OperationId>(answer: Answer<Id>): Bodies[Id] {
  check(
    answer.status < 300,
    `${answer.exchange.request} should succeed, and got ${label(answer)}.`,
  );
  return answer.body;
}

/** Each outcome is a status, or a status and a code: `"404 session_not_found"`. */
export function matches(answer: Answer, outcomes: string[]): boolean {
  return outcomes.includes(label(answer)) || outcomes.includes(String(answer.status));
}

export function answered(answer: Answer, ...outcomes: string[]): void {
  check(
    matches(answer, outcomes),
    `${answer.exchange.request} should get ${outcomes.join(" or ")}, and got ${label(answer)}.`,
  );
}

/** A 404 that names no missing session is the server's own word for a route that it lacks. */
export function lacksRoute({ status, code }: Answer): boolean {
  return status === 405 || status === 501 || (status === 404 && code !== "session_not_found");
}

function label({ status, code }: Answer): string {
  return code ? `${status} ${code}` : String(status);
}
