import type { Schemas } from "@homeward/sdk";
import type { DriverAction } from "../driver/driver-file.ts";
import { accepted, lacksRoute, type OperationId } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { check, Missing } from "../harness/check.ts";
import { type Call, checkFits } from "../harness/client.ts";
import type { Session as WholeSession } from "./session.ts";

type Session = Pick<WholeSession, "id" | "params">;

export interface Pr {
  number: number;
  url: string;
}

/** On a host that cannot exist, so that no channel of a running daemon ever looks it up. */
export function pr(number: number, repository = "acme/widgets"): Pr {
  return { number, url: `https://conformance.invalid/${repository}/pull/${number}` };
}

export async function snapshot(context: CaseContext): Promise<Schemas["PrBindings"]> {
  return accepted(await context.send("listPrBindings"));
}

export async function findRow(
  context: CaseContext,
  { id }: Session,
): Promise<Schemas["PrBinding"] | undefined> {
  const rows = (await snapshot(context)).bindings.filter(({ sessionId }) => sessionId === id);
  check(rows.length <= 1, `The snapshot lists session ${id} more than once.`);
  return rows[0];
}

export async function rowOf(context: CaseContext, session: Session): Promise<Schemas["PrBinding"]> {
  const row = await findRow(context, session);
  check(row, `The snapshot does not list session ${session.id}, which has had a binding.`);
  return row;
}

export function numbersOf({ prs }: { prs: Pr[] }): number[] {
  return prs.map(({ number }) => number);
}

export function bind(context: CaseContext, session: Session, target: Pr): Promise<void> {
  const call = { params: session.params, body: { pr: target } };
  return arrange(context, "bind", variables(session, target), "bindPr", call);
}

/** Unbinding is in no profile. Without the driver's command, we try Homeward's own route. */
export function unbind(context: CaseContext, session: Session, target: Pr): Promise<void> {
  const call = { params: session.params, body: { url: target.url } };
  return arrange(context, "unbind", variables(session, target), "unbindPr", call);
}

export function archive(context: CaseContext, { id }: Session): Promise<void> {
  return arrange(context, "archive", { SESSION_ID: id }, "archiveSessions", {
    body: { sessionIds: [id] },
  });
}

/** Returns the function that heals it again. */
export async function breakCatalog(context: CaseContext): Promise<() => Promise<unknown>> {
  const daemon = context.daemon();
  if (!daemon.driver.breakCatalog) throw new Missing("breakCatalog in the driver");
  await daemon.run("breakCatalog");
  let healing: Promise<unknown> | undefined;
  const heal = () => (healing ??= daemon.run("healCatalog"));
  context.afterwards(heal);
  return heal;
}

/** `core` has no routes that change the catalog, so its cases take whichever way there is. */
async function arrange(
  context: CaseContext,
  action: DriverAction,
  inputs: Record<string, string>,
  operation: OperationId,
  call: Call,
): Promise<void> {
  const { daemon } = context.target;
  const mayLackRoute = context.profile === "core" || action === "unbind";
  if (mayLackRoute && daemon?.driver[action]) return void (await daemon.run(action, inputs));
  const answer = await context.sendUnchecked(operation, call);
  if (mayLackRoute && lacksRoute(answer)) throw new Missing(`${action} in the driver`);
  accepted(checkFits(answer));
}

function variables({ id }: Session, { number, url }: Pr): Record<string, string> {
  return { SESSION_ID: id, PR_NUMBER: String(number), PR_URL: url };
}
