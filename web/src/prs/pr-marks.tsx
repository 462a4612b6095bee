import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { channelsStatus, findPr } from "../daemon/overview.ts";
import { judgeStanding, numberOf, type Pr, type Standing } from "../states/pr-standing.ts";
import { words } from "../words/language.ts";

const CI_TONES: Record<NonNullable<Standing["ci"]>, Tone> = {
  failing: "bad",
  pending: "neutral",
  passing: "good",
};

export function standingOf(pr: Pr): Standing {
  const seen = findPr.value(pr.url);
  const isCutOff = channelsStatus.error.value !== undefined;
  return judgeStanding(pr, seen && isCutOff ? { ...seen, stale: true } : seen);
}

export function stateOfPr(pr: Pr): Standing["state"] {
  return standingOf(pr).state;
}

/** A pull request in the least room: its state and number, CI and conflict, and their age if old. */
export function PrMarks({ pr }: { pr: Pr }): VNode {
  const text = words.value.prs;
  const { state, ci, conflicting, asOf } = standingOf(pr);
  return (
    <>
      <Icon name={state} label={text.states[state]} />
      <span class="pr-number">{numberOf(pr)}</span>
      {ci && <Icon name={ci} label={text.ci[ci]} />}
      {conflicting && <Icon name="alert" label={text.conflict} />}
      {asOf && (
        <span class="pr-age">
          <RelativeTime at={asOf} />
        </span>
      )}
    </>
  );
}

/** The same checks, in words. Old ones lose their colour. */
export function CheckTags({ pr }: { pr: Pr }): VNode {
  const text = words.value.prs;
  const { ci, conflicting, asOf } = standingOf(pr);
  return (
    <>
      {ci && (
        <Tag tone={asOf ? "neutral" : CI_TONES[ci]}>
          <Icon name={ci} />
          {text.ci[ci]}
        </Tag>
      )}
      {conflicting && (
        <Tag tone={asOf ? "neutral" : "warn"}>
          <Icon name="alert" />
          {text.conflict}
        </Tag>
      )}
      {asOf && (
        <Tag tone="warn">
          {text.lastRead} <RelativeTime at={asOf} />
        </Tag>
      )}
    </>
  );
}
