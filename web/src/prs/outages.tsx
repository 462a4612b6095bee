import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Notice } from "../controls/notice.tsx";
import { channelsStatus } from "../daemon/overview.ts";

/** What is wrong with the channels that watch these pull requests. */
export function Outages({ prs }: { prs: Schemas["WatchedPr"][] }): VNode {
  const names = new Set(prs.map(({ channel }) => channel));
  const problems = (channelsStatus.data.value?.channels ?? [])
    .filter(({ name }) => names.has(name))
    .flatMap(({ name, problems }) => problems.map((problem) => `${name}: ${problem}`));
  return (
    <>
      {problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
    </>
  );
}
