import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Failure } from "../controls/failure.tsx";
import { Field, textOf } from "../controls/field.tsx";
import { FormDialog } from "../controls/form-dialog.tsx";
import { useAnswer } from "../controls/use-answer.ts";
import { client } from "../daemon/client.ts";
import { goTo } from "../routing/navigation.ts";
import { draftOf } from "../session/drafts.ts";
import { abandonStart, NEW_SESSION, startSession } from "../session/start-session.ts";
import { folderName } from "../states/session-state.tsx";
import { words } from "../words/language.ts";

export function NewSessionDialog({ onClose }: { onClose: () => void }): VNode {
  const text = words.value.newSession;
  const draft = draftOf(NEW_SESSION);
  const { data: offered, error } = useAnswer(() => unwrap(client().GET("/workspaces")));
  const agents = offered?.installedAgents ?? offered?.agents;
  const started = useRef<string | undefined>(undefined);

  async function start(form: FormData, closed: AbortSignal): Promise<void> {
    const directory = textOf(form, "directory");
    const place = directory ? { cwd: directory, trust: true } : { cwd: textOf(form, "cwd") };
    const choices = { ...place, agent: textOf(form, "agent"), inWorktree: form.has("worktree") };
    started.current = await startSession(choices, closed);
  }

  function close(): void {
    onClose();
    if (started.current === undefined) abandonStart().catch(() => {});
    else goTo({ view: "sessions", sessionId: started.current });
  }

  return (
    <FormDialog
      title={text.title}
      submitLabel={text.submit}
      canSubmit={Boolean(agents?.length)}
      onSubmit={start}
      onClose={close}
    >
      <Field label={text.prompt}>
        <textarea
          rows={4}
          required
          value={draft.text.value}
          onInput={(event) => {
            draft.text.value = event.currentTarget.value;
          }}
        />
      </Field>
      {offered && agents && <Choices {...offered} agents={agents} />}
      <label class="check">
        <input type="checkbox" name="worktree" defaultChecked />
        {text.worktree}
      </label>
      <Failure error={agents?.length === 0 ? text.noAgent : error} />
    </FormDialog>
  );
}

function Choices({ workspaces, agents, defaultAgent }: Schemas["Workspaces"]): VNode {
  const text = words.value.newSession;
  const usable = workspaces.filter(({ trusted, primary }) => trusted || primary);
  const [cwd, setCwd] = useState(usable[0]?.cwd ?? "");
  const [agent, setAgent] = useState(agents.find((name) => name === defaultAgent) ?? agents[0]);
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
          <input
            name="directory"
            required
            spellcheck={false}
            autocapitalize="off"
            placeholder="~/src/widgets"
          />
        </Field>
      )}
    </>
  );
}
