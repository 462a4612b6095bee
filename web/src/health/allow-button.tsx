import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { client } from "../daemon/client.ts";
import { words } from "../words/language.ts";

export function AllowButton({ sender, channel }: Schemas["Allowed"]): VNode {
  const body = { sender, channel };
  return (
    <ActionButton action={() => unwrap(client().POST("/channels/allow", { body }))}>
      {words.value.prs.allow(sender)}
    </ActionButton>
  );
}
