import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { EmptyState } from "../controls/empty-state.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag } from "../controls/tag.tsx";
import { channelsStatus } from "../daemon/overview.ts";
import { signOut } from "../daemon/sign-in.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { hrefOf } from "../routing/route.ts";
import { words } from "../words/language.ts";
import { ChannelPanel, TimeReading } from "./channel-panel.tsx";
import { channelsOf } from "./faults.ts";
import { Panel, Reading } from "./panel.tsx";

type Status = Schemas["ChannelsStatus"];

export function HealthView(): VNode {
  const { shell, health, signIn } = words.value;
  const status = channelsStatus.data.value;
  return (
    <Scrollable class="view">
      <div class="column narrow">
        <div class="title-line">
          <h1>{shell.views.health}</h1>
          <button type="button" class="quiet" onClick={signOut}>
            {signIn.signOut}
          </button>
        </div>
        {status?.channels.length === 0 && (
          <EmptyState title={health.noChannels}>
            <Markdown text={health.noChannelsHint} />
          </EmptyState>
        )}
        {status &&
          channelsOf(status).map((channel) => (
            <ChannelPanel key={channel.name} channel={channel} />
          ))}
        {status?.snapshot && <SnapshotPanel {...status.snapshot} />}
        {status && <UnreadablePanel prs={status.prs.filter((pr) => pr.unreadable !== undefined)} />}
      </div>
    </Scrollable>
  );
}

function SnapshotPanel({ at, partial, causes }: NonNullable<Status["snapshot"]>): VNode {
  const text = words.value.health;
  const verdict = (
    <Tag tone={partial ? "warn" : "good"}>{partial ? text.partial : text.complete}</Tag>
  );
  return (
    <Panel title={text.snapshot} verdict={verdict} problems={causes}>
      <TimeReading label={text.taken} at={at} />
      {partial && <Reading label={text.effect}>{text.partialHint}</Reading>}
    </Panel>
  );
}

function UnreadablePanel({ prs }: Pick<Status, "prs">): VNode | null {
  if (prs.length === 0) return null;
  return (
    <Panel title={words.value.health.unreadable}>
      {prs.map(({ url, repository, number, unreadable }) => (
        <Reading
          key={url}
          label={<a href={hrefOf({ view: "prs", url })}>{`${repository}#${number}`}</a>}
        >
          {unreadable}
        </Reading>
      ))}
    </Panel>
  );
}
