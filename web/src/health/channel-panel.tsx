import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { channelsStatus } from "../daemon/overview.ts";
import { language, words } from "../words/language.ts";
import { Panel, Reading } from "./panel.tsx";
import { judgeChannel } from "./verdict.ts";

type Channel = Schemas["ChannelStatus"];

const API_BY_RESOURCE: Record<string, string> = { core: "REST", graphql: "GraphQL" };
const TONES = { fine: "good", troubled: "warn", unknown: "neutral" } as const;

interface ChannelPanelProps {
  channel: Channel;
  faults: Schemas["AttentionItem"][];
  /** A channel repeats the snapshot's causes among its own problems. They are shown once. */
  toldElsewhere: string[];
}

export function ChannelPanel({ channel, faults, toldElsewhere }: ChannelPanelProps): VNode {
  const text = words.value.health;
  const own = channel.problems.filter((problem) => !toldElsewhere.includes(problem));
  const verdict = channelsStatus.error.value
    ? "unknown"
    : judgeChannel({ ...channel, problems: own }, faults);
  const isListed = faults.some(({ kind }) => kind === "channel" || kind === "setup");
  return (
    <Panel
      title={channel.name}
      verdict={<Tag tone={TONES[verdict]}>{text.verdicts[verdict]}</Tag>}
      faults={faults}
      problems={isListed ? [] : own}
    >
      {channel.account && <Reading label={text.account}>{channel.account}</Reading>}
      <TimeReading label={text.lastPoll} at={channel.lastPollAt} />
      <TimeReading label={text.lastGoodPoll} at={channel.lastGoodPollAt} />
      {channel.limitedUntil && <TimeReading label={text.limited} at={channel.limitedUntil} />}
      {channel.quotas.map((quota) => (
        <Quota key={quota.resource} {...quota} />
      ))}
    </Panel>
  );
}

export function TimeReading({ label, at }: { label: string; at: string | undefined }): VNode {
  return (
    <Reading label={label}>
      {at === undefined ? words.value.health.never : <RelativeTime at={at} />}
      {at && <span class="muted">{new Date(at).toLocaleTimeString(language.value)}</span>}
    </Reading>
  );
}

function Quota({ resource, limit, remaining, resetAt }: Channel["quotas"][number]): VNode {
  const text = words.value.health;
  const label = text.quota(API_BY_RESOURCE[resource] ?? resource);
  const { format } = new Intl.NumberFormat(language.value);
  return (
    <Reading label={label}>
      <meter aria-label={label} max={limit} low={limit / 5} optimum={limit} value={remaining} />
      <span>{text.left(format(remaining), format(limit))}</span>
      <span class="muted">
        {text.resets} <RelativeTime at={resetAt} />
      </span>
    </Reading>
  );
}
