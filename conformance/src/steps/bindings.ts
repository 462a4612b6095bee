import type { Schemas } from "@homeward/sdk";
import type { DriverAction } from "../driver/driver-file.ts";
import { accepted, lacksRoute, type OperationId } from "../trial/answer.ts";
import { type Call, checkFits } from "../trial/client.ts";
import type { Trial } from "../trial/trial.ts";
import { check, Missing } from "../trial/verdicts.ts";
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

export async function snapshot(trial: Trial): Promise<Schemas["PrBindings"]> {
  return accepted(await trial.send("listPrBindings"));
}

export async function findRow(
  trial: Trial,
  { id }: Session,
): Promise<Schemas["PrBinding"] | undefined> {
  const rows = (await snapshot(trial)).bindings.filter(({ sessionId }) => sessionId === id);
  check(rows.length <= 1, `The snapshot lists session ${id} more than once.`);
  return rows[0];
}

export async function rowOf(trial: Trial, session: Session): Promise<Schemas["PrBinding"]> {
  const row = await findRow(trial, session);
  check(row, `The snapshot does not list session ${session.id}, which has had a binding.`);
  return row;
}

export function numbersOf({ prs }: { prs: Pr[] }): number[] {
  return prs.map(({ number }) => number);
}

export function bind(trial: Trial, session: Session, target: Pr): Promise<void> {
  const call = { params: session.params, body: { pr: target } };
  return arrange(trial, "bind", variables(session, target), "bindPr", call);
}

/** Unbinding is in no profile. Without the driver's command, we try Homeward's own route. */
export function unbind(trial: Trial, session: Session, target: Pr): Promise<void> {
  const call = { params: session.params, body: { url: target.url } };
  return arrange(trial, "unbind", variables(session, target), "unbindPr", call);
}

export function archive(trial: Trial, { id }: Session): Promise<void> {
  return arrange(trial, "archive", { SESSION_ID: id }, "archiveSessions", {
    body: { sessionIds: [id] },
  });
}

/** Returns the function that heals it again. */
export async function breakCatalog(trial: Trial): Promise<() => Promise<unknown>> {
  const daemon = trial.daemon();
  if (!daemon.driver.breakCatalog) throw new Missing("breakCatalog in the driver");
  await daemon.run("breakCatalog");
  let healing: Promise<unknown> | undefined;
  const heal = () => (healing ??= daemon.run("healCatalog"));
  trial.afterwards(heal);
  return heal;
}

/** `core` has no routes that change the catalog, so its cases take whichever way there is. */
async function arrange(
  trial: Trial,
  action: DriverAction,
  inputs: Record<string, string>,
  operation: OperationId,
  call: Call,
): Promise<void> {
  const { daemon } = trial.target;
  const mayLackRoute = trial.profile === "core" || action === "unbind";
  if (mayLackRoute && daemon?.driver[action]) return void (await daemon.run(action, inputs));
  const answer = await trial.sendUnchecked(operation, call);
  if (mayLackRoute && lacksRoute(answer)) throw new Missing(`${action} in the driver`);
  accepted(checkFits(answer));
}

function variables({ id }: Session, { number, url }: Pr): Record<string, string> {
  return { SESSION_ID: id, PR_NUMBER: String(number), PR_URL: url };
}
