import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../controls/failure.tsx";
import { Field, textOf } from "../controls/field.tsx";
import { FormDialog } from "../controls/form-dialog.tsx";
import { client } from "../daemon/client.ts";
import { refreshOverview } from "../daemon/overview.ts";
import { createResource } from "../daemon/resource.ts";
import { goTo } from "../routing/navigation.ts";
import { draftOf, sendDraft } from "../session/drafts.ts";
import { folderName } from "../states/session-state.tsx";
import { words } from "../words/language.ts";

export function NewSessionDialog({ onClose }: { onClose: () => void }): VNode {
  const text = words.value.newSession;
  const choices = useMemo(() => createResource(() => unwrap(client().GET("/workspaces"))), []);
  useEffect(() => void choices.refresh(), []);
  return (
    <FormDialog title={text.title} submitLabel={text.submit} onSubmit={start} onClose={onClose}>
      <Field label={text.prompt}>
        <textarea name="prompt" rows={4} required />
      </Field>
      {choices.data.value && <Choices {...choices.data.value} />}
      <label class="check">
        <input type="checkbox" name="worktree" defaultChecked />
        {text.worktree}
      </label>
      <Failure error={choices.error.value} />
    </FormDialog>
  );
}

function Choices({ workspaces, agents, defaultAgent }: Schemas["Workspaces"]): VNode {
  const text = words.value.newSession;
  const usable = workspaces.filter(({ trusted, primary }) => trusted || primary);
  const [cwd, setCwd] = useState(usable[0]?.cwd ?? "");
  const [agent, setAgent] = useState(defaultAgent ?? agents[0]);
  return (
    <>
      <div class="field-pair">
        <Field label={text.workspace}>
          <select name="cwd" value={cwd} onChange={(event) => setCwd(event.currentTarget.value)}>
            {usable.map((workspace) => (
              <option key={workspace.cwd} value={workspace.cwd}>
                {folderName(workspace.cwd)} · {workspace.cwd}
              </option>
            ))}
            <option value="">{text.otherWorkspace}</option>
          </select>
        </Field>
        <Field label={text.agent}>
          <select
            name="agent"
            value={agent}
            onChange={(event) => setAgent(event.currentTarget.value)}
          >
            {agents.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
      </div>
      {cwd === "" && (
        <Field label={text.directory}>
          <input name="directory" required spellcheck={false} />
        </Field>
      )}
    </>
  );
}

async function start(form: FormData): Promise<void> {
  const daemon = client();
  const directory = textOf(form, "directory");
  const added =
    directory && (await unwrap(daemon.POST("/workspaces", { body: { cwd: directory } })));
  const cwd = added ? added.cwd : textOf(form, "cwd");
  const agent = textOf(form, "agent");
  const { sessionId, clientId } = await unwrap(
    daemon.POST("/session", {
      body: {
        sessionScope: "thread",
        ...(cwd && { cwd }),
        ...(agent && { agent }),
        ...(form.has("worktree") && { worktree: {} }),
      },
    }),
  );

  // The session exists now. If its prompt is refused, that waits in its box, with the reason.
  draftOf(sessionId).text.value = textOf(form, "prompt");
  await sendDraft(sessionId, cwd);
  const params = { path: { id: sessionId }, header: { "X-Qwen-Client-Id": clientId } };
  // A client that cannot be detached expires by itself.
  await daemon.POST("/session/{id}/detach", { params }).catch(() => {});
  await refreshOverview();
  goTo({ view: "sessions", sessionId });
}
