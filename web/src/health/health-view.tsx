import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { EmptyState } from "../controls/empty-state.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { Tag } from "../controls/tag.tsx";
import { attention, channelsStatus } from "../daemon/overview.ts";
import { signOut } from "../daemon/sign-in.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { ChannelPanel, TimeReading } from "./channel-panel.tsx";
import { Panel, Reading } from "./panel.tsx";
import { SendersPanel } from "./senders-panel.tsx";
import { sortFaults } from "./verdict.ts";

export function HealthView(): VNode {
  const { shell, health, signIn } = words.value;
  const { channels, snapshot } = channelsStatus.data.value ?? {};
  const faults = sortFaults(attention.data.value);
  const others = snapshot ? faults.others : [...faults.ofBindings, ...faults.others];
  return (
    <Scrollable class="view">
      <div class="column narrow">
        <div class="title-line">
          <h1>{shell.views.health}</h1>
          <button type="button" class="quiet" onClick={() => signOut()}>
            {signIn.signOut}
          </button>
        </div>
        {others.length > 0 && <Panel title={health.faults} faults={others} />}
        {channels?.length === 0 && (
          <EmptyState title={health.noChannels}>
            <Markdown text={health.noChannelsHint} />
          </EmptyState>
        )}
        {channels?.map((channel) => (
          <ChannelPanel
            key={channel.name}
            channel={channel}
            faults={faults.ofChannel(channel.name)}
            toldElsewhere={snapshot?.causes ?? []}
          />
        ))}
        {snapshot && <SnapshotPanel {...snapshot} faults={faults.ofBindings} />}
        <SendersPanel />
      </div>
    </Scrollable>
  );
}

type SnapshotProps = NonNullable<Schemas["ChannelsStatus"]["snapshot"]> & {
  faults: Schemas["AttentionItem"][];
};

function SnapshotPanel({ at, partial, causes, faults }: SnapshotProps): VNode {
  const text = words.value.health;
  const isPartial = partial || faults.length > 0;
  const verdict = (
    <Tag tone={isPartial ? "warn" : "good"}>{isPartial ? text.partial : text.complete}</Tag>
  );
  const problems = faults.length > 0 ? [] : causes;
  return (
    <Panel title={text.snapshot} verdict={verdict} faults={faults} problems={problems}>
      <TimeReading label={text.taken} at={at} />
      {isPartial && <Reading label={text.effect}>{text.partialHint}</Reading>}
    </Panel>
  );
}
