import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { language, words } from "../words/language.ts";
import { AllowButton } from "./allow-button.tsx";
import { countChannelFaults } from "./faults.ts";
import { Panel, Reading } from "./panel.tsx";

type Channel = Schemas["ChannelStatus"];

const API_BY_RESOURCE: Record<string, string> = { core: "REST", graphql: "GraphQL" };

export function ChannelPanel({ channel }: { channel: Channel }): VNode {
  const text = words.value.health;
  const isFine = countChannelFaults(channel) === 0;
  const verdict = <Tag tone={isFine ? "good" : "warn"}>{isFine ? text.fine : text.troubled}</Tag>;
  return (
    <Panel title={channel.name} verdict={verdict} problems={channel.problems}>
      {channel.account && <Reading label={text.account}>{channel.account}</Reading>}
      <TimeReading label={text.lastPoll} at={channel.lastPollAt} />
      <TimeReading label={text.lastGoodPoll} at={channel.lastGoodPollAt} />
      {channel.limitedUntil && <TimeReading label={text.limited} at={channel.limitedUntil} />}
      {channel.quotas.map((quota) => (
        <Quota key={quota.resource} {...quota} />
      ))}
      {channel.waitingSenders.map(({ sender, since }) => (
        <Reading key={sender} label={text.waitingSender}>
          <AllowButton sender={sender} channel={channel.name} />
          <span class="muted">
            <RelativeTime at={since} />
          </span>
        </Reading>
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
