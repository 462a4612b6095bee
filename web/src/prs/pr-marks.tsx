import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { Tag, type Tone } from "../controls/tag.tsx";
import { watchedByUrl } from "../daemon/overview.ts";
import { words } from "../words/language.ts";

type Pr = Pick<Schemas["SessionPr"], "number" | "url" | "state">;

const CI_TONES: Record<"failing" | "pending" | "passing", Tone> = {
  failing: "bad",
  pending: "neutral",
  passing: "good",
};

/** The channel looks every poll, and the daemon only now and then. */
export function stateOfPr({ url, state }: Pr): Schemas["PrState"] {
  return watchedByUrl.value.get(url)?.state ?? state ?? "open";
}

/** A pull request in the least room: its state and number, and while it is open, CI and conflict. */
export function PrMarks({ pr }: { pr: Pr }): VNode {
  const text = words.value.prs;
  const state = stateOfPr(pr);
  const { ci, conflicting } = checksOf(pr);
  return (
    <>
      <Icon name={state} label={text.states[state]} />
      <span class="pr-number">#{pr.number}</span>
      {ci && <Icon name={ci} label={text.ci[ci]} />}
      {conflicting && <Icon name="alert" label={text.conflict} />}
    </>
  );
}

/** The same two checks, in words. */
export function CheckTags({ pr }: { pr: Pr }): VNode {
  const text = words.value.prs;
  const { ci, conflicting } = checksOf(pr);
  return (
    <>
      {ci && (
        <Tag tone={CI_TONES[ci]}>
          <Icon name={ci} />
          {text.ci[ci]}
        </Tag>
      )}
      {conflicting && (
        <Tag tone="warn">
          <Icon name="alert" />
          {text.conflict}
        </Tag>
      )}
    </>
  );
}

function checksOf(pr: Pr): { ci: keyof typeof CI_TONES | undefined; conflicting: boolean } {
  const watched = stateOfPr(pr) === "open" ? watchedByUrl.value.get(pr.url) : undefined;
  const { ci, conflicting = false } = watched ?? {};
  return { ci: ci === "none" ? undefined : ci, conflicting };
}
