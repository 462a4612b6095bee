import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ActionButton } from "../controls/action-button.tsx";
import { FormDialog } from "../controls/form-dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { client } from "../daemon/client.ts";
import { words } from "../words/language.ts";

/** Archiving can be undone, so it asks first only when it would cancel turns, which cannot. */
export function ArchiveButton({ session }: { session: Schemas["Session"] }): VNode {
  const text = words.value.session;
  const [isAsking, setAsking] = useState(false);
  const { sessionId, pendingTurns } = session;
  return (
    <>
      <ActionButton
        title={text.archive}
        action={async () => (pendingTurns > 0 ? setAsking(true) : archive(sessionId))}
      >
        <Icon name="archive" />
        <span class="roomy">{text.archive}</span>
      </ActionButton>
      {isAsking && (
        <FormDialog
          title={text.archiveTitle}
          submitLabel={text.archive}
          onSubmit={() => archive(sessionId)}
          onClose={() => setAsking(false)}
        >
          <p>{text.archiveWarning(pendingTurns)}</p>
        </FormDialog>
      )}
    </>
  );
}

export async function unarchive(sessionId: string): Promise<void> {
  const body = { sessionIds: [sessionId] };
  throwFirst(await unwrap(client().POST("/sessions/unarchive", { body })));
}

async function archive(sessionId: string): Promise<void> {
  const body = { sessionIds: [sessionId] };
  throwFirst(await unwrap(client().POST("/sessions/archive", { body })));
}

/** These routes take many ids, and so report a failure inside a 200. */
function throwFirst({ errors: [first] }: { errors: Schemas["SessionErrors"] }): void {
  if (first !== undefined) throw new Error(first.error);
}
