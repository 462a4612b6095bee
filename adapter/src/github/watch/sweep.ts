import type { GitHubChannelParts } from "../channel-parts.ts";
import type { GitHubConfig } from "../config.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline, Sweep } from "./baseline.ts";
import { isSweepDue } from "./pace.ts";

const NEED_CHECKS = ["ci_failure", "ci_passed", "ready_to_merge"];

export function watchesCi({ prWatchEvents }: GitHubConfig): boolean {
  return prWatchEvents.some((kind) => NEED_CHECKS.includes(kind));
}

/** Sweeps the subjects that are due, by id. One whose answer failed is left out, and stays due. */
export async function sweepSuites(
  { api, context, config }: GitHubChannelParts,
  subjects: StoredSubject[],
): Promise<Map<number, Omit<Sweep, "updatedAtMs">>> {
  const atMs = context.clock.now();
  const due = subjects.filter(({ start, baseline }) => start || isSweepDue(baseline, atMs));
  const sweeps = new Map<number, Omit<Sweep, "updatedAtMs">>(
    due.map(({ id }) => [id, { atMs, suites: undefined }]),
  );
  const withCi = watchesCi(config)
    ? due.filter(({ baseline }) => baseline?.state !== "merged")
    : [];
  if (withCi.length === 0) return sweeps;

  const answers = await api.sweep(withCi.map(({ details }) => details.nodeId));
  withCi.forEach(({ id }, index) => {
    const answer = answers[index];
    if (answer?.ok) sweeps.set(id, { atMs, suites: answer.value });
    else sweeps.delete(id);
  });
  return sweeps;
}

/** The baseline's marks of what has been read, less those that this sweep has put in doubt. */
export function stillRead(
  before: Baseline | undefined,
  sweep: Sweep | undefined,
): Baseline["read"] {
  const { comments, reviews, checks } = before?.read ?? {};
  const hasMoved = (field: keyof Sweep): boolean =>
    sweep !== undefined && sweep[field] !== before?.sweep?.[field];
  return {
    ...(!hasMoved("updatedAtMs") && { comments, reviews }),
    ...(!hasMoved("suites") && { checks }),
  };
}
