import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { Failure } from "../controls/failure.tsx";
import { Icon } from "../controls/icon.tsx";
import { useSettling } from "../controls/settling.ts";
import { client } from "../daemon/client.ts";
import { refreshOverview } from "../daemon/overview.ts";
import { openTerminalOf } from "../states/activity.ts";
import { words } from "../words/language.ts";
import { draftOf, sendDraft } from "./drafts.ts";

interface ComposerProps {
  session: Schemas["Session"];
  runningPromptId: string | undefined;
}

export function Composer({ session, runningPromptId }: ComposerProps): VNode {
  const text = words.value.session;
  const draft = draftOf(session.sessionId);

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    await sendDraft(session.sessionId, session.workspaceCwd);
    await refreshOverview();
  }

  return (
    <>
      <Failure error={draft.error.value} />
      <form class="composer" onSubmit={send}>
        <textarea
          rows={1}
          aria-label={text.prompt}
          placeholder={text.promptHint}
          value={draft.text.value}
          readOnly={draft.isSending.value}
          onInput={(event) => {
            draft.text.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => isSendKey(event) && send(event)}
        />
        <div class="composer-buttons">
          <span class="keys-hint">{text.keysHint}</span>
          {runningPromptId !== undefined && !openTerminalOf(session) && (
            <CancelButton sessionId={session.sessionId} promptId={runningPromptId} />
          )}
          <button
            type="submit"
            class="primary"
            aria-disabled={draft.isSending.value || draft.text.value.trim() === ""}
          >
            {draft.isSending.value ? words.value.shell.working : text.send}
          </button>
        </div>
      </form>
    </>
  );
}

function CancelButton({ sessionId, promptId }: { sessionId: string; promptId: string }): VNode {
  const params = { path: { id: sessionId }, query: { promptId } };
  useSettling(promptId);
  return (
    <ActionButton action={() => unwrap(client().POST("/session/{id}/cancel", { params }))}>
      <Icon name="stop" />
      {words.value.session.cancelTurn}
    </ActionButton>
  );
}

/** In an input method Enter picks a candidate, and a touch keyboard has no Shift+Enter. */
function isSendKey({ key, shiftKey, isComposing }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !isComposing && !matchMedia("(pointer: coarse)").matches;
}
