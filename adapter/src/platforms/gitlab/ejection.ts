import { type Answer, success } from "../../pulls/forge/answer.ts";
import type { Ejection, Subject } from "../../pulls/forge/observation.ts";
import type { Client } from "./client.ts";
import { type Note, noteKey } from "./notes.ts";
import { readHeadPipeline } from "./pipelines.ts";

const REMOVED = /^(?:removed|aborted) this merge request from the merge train because (.*)/s;
/** After one of these, an earlier removal is history. */
const MOVED_ON =
  /^(?:started a .*merge train|added this merge request to the .*merge train|added \d+ commit)/;

/** The reason is free text. A push, a draft or an open thread matches neither. */
const CONFLICT = /conflict/i;
const CHECKS = /pipeline (?:did not succeed|failed)|no stages/i;

/** GitLab tells of a merge train's ejection only in a system note. */
export async function readEjection(
  client: Client,
  subject: Subject,
  notes: Note[],
): Promise<Answer<Ejection | undefined>> {
  const last = notes.findLast(
    ({ system, body }) => system && (REMOVED.test(body) || MOVED_ON.test(body)),
  );
  const reason = last && REMOVED.exec(last.body)?.[1];
  if (last === undefined || reason === undefined) return success(undefined);
  const ejection = { id: noteKey(last.id), atMs: last.createdAt, checks: undefined };
  if (CONFLICT.test(reason)) return success({ ...ejection, cause: "conflict" });

  const pipeline = await readHeadPipeline(client, subject);
  if (!pipeline.ok) return pipeline;
  const { checks, isTrain } = pipeline.value;
  if (isTrain && checks.verdict === "failing")
    return success({ ...ejection, cause: "checks", checks });
  return success(CHECKS.test(reason) ? { ...ejection, cause: "checks" } : undefined);
}
