import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { pollingClient } from "../daemon/client.ts";
import { createResource, keepIfSame, poll } from "../daemon/resource.ts";
import { SenderButtons } from "../states/remedies.tsx";
import { words } from "../words/language.ts";
import { Panel, Reading } from "./panel.tsx";

const TONES = { waiting: "warn", allowed: "good", denied: "neutral" } as const;

async function readSenders(previous?: Schemas["SenderList"]): Promise<Schemas["SenderList"]> {
  return keepIfSame(previous, await unwrap(pollingClient().GET("/channels/senders")));
}

export function SendersPanel(): VNode | null {
  const text = words.value.health;
  const resource = useMemo(() => createResource(readSenders), []);
  useEffect(() => poll(resource), [resource]);
  // By name, so that no row moves when it is decided.
  const senders = resource.data.value?.senders.toSorted((a, b) => a.sender.localeCompare(b.sender));
  if (!senders?.length) return null;
  return (
    <Panel title={text.senders}>
      {senders.map(({ since, ...each }) => (
        <Reading key={`${each.channel} ${each.sender}`} label={each.sender}>
          <Tag tone={TONES[each.state]}>{text.senderStates[each.state]}</Tag>
          <span class="muted">
            {each.channel} · <RelativeTime at={since} />
          </span>
          <div class="buttons">
            <SenderButtons {...each} onChange={resource.refresh} />
          </div>
        </Reading>
      ))}
    </Panel>
  );
}
