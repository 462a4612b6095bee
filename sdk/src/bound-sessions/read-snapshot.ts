import type { Schemas } from "../client.ts";
import { malformedAnswer } from "../daemon-error.ts";
import { isRecord } from "../is-record.ts";
import { isTime, readHold } from "../read-hold.ts";

type Snapshot = Schemas["PrBindings"];
type Row = Schemas["PrBinding"];
type BoundPr = Schemas["BoundPr"];

const PR_STATES: readonly Schemas["PrState"][] = ["open", "merged", "closed"];

/**
 * A complete snapshot proves that a pull request has no follower, and an empty row that a session
 * has unbound. So whatever cannot be read here makes the snapshot partial, and never empty.
 */
export function readSnapshot(body: unknown): Snapshot {
  if (!isRecord(body) || !Array.isArray(body.bindings)) {
    throw malformedAnswer("it has no list of bindings");
  }
  const bindings: Row[] = [];
  let isWhole = typeof body.partial === "boolean";
  for (const entry of body.bindings) {
    const row = readRow(entry);
    if (row !== undefined) bindings.push(row);
    if (row === undefined || row.prs.length < entry.prs.length) isWhole = false;
  }
  if (!isWhole) {
    return { bindings, partial: true, partialReason: "Part of the daemon's answer is malformed." };
  }
  return {
    bindings,
    partial: body.partial === true,
    ...(typeof body.partialReason === "string" && { partialReason: body.partialReason }),
  };
}

function readRow(entry: unknown): Row | undefined {
  if (!isRecord(entry) || !Array.isArray(entry.prs)) return undefined;
  const { sessionId, workspaceCwd, sourceType, updatedAt, busy, head, promptedAt } = entry;
  if (typeof sessionId !== "string" || sessionId === "") return undefined;

  const prs = entry.prs.flatMap((pr) => readPr(pr) ?? []);
  const isTombstone = entry.prs.length === 0;
  const isTarget =
    prs.length > 0 &&
    typeof workspaceCwd === "string" &&
    isTime(updatedAt) &&
    // An unreadable one could be `channel`, and such a session must get nothing private.
    typeof (sourceType ?? "") === "string";
  if (!isTombstone && !isTarget) return undefined;

  const hold = readHold(entry.hold);
  return {
    sessionId,
    prs,
    ...(typeof workspaceCwd === "string" && { workspaceCwd }),
    ...(typeof sourceType === "string" && { sourceType }),
    ...(isTime(updatedAt) && { updatedAt }),
    ...(typeof busy === "boolean" && { busy }),
    ...(entry.waitsForPerson === true && { waitsForPerson: true }),
    ...(typeof entry.busyReason === "string" && { busyReason: entry.busyReason }),
    ...(hold && { hold }),
    ...(typeof head === "string" && { head }),
    ...(isTime(promptedAt) && { promptedAt }),
  };
}

function readPr(entry: unknown): BoundPr | undefined {
  if (!isRecord(entry)) return undefined;
  const { number, url, boundAt } = entry;
  if (typeof number !== "number" || !Number.isSafeInteger(number) || number < 1) return undefined;
  if (typeof url !== "string" || !/^https?:\/\/\P{Cc}+$/iu.test(url)) return undefined;
  const state = PR_STATES.find((known) => known === entry.state);
  return { number, url, ...(state && { state }), ...(isTime(boundAt) && { boundAt }) };
}
