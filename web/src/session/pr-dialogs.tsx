import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { Failure } from "../controls/failure.tsx";
import { Field, textOf } from "../controls/field.tsx";
import { FormDialog } from "../controls/form-dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { useAnswer } from "../controls/use-answer.ts";
import { client, patientClient } from "../daemon/client.ts";
import { words } from "../words/language.ts";
import { readPrLink } from "./read-pr-link.ts";

interface PrDialogProps {
  session: Schemas["Session"];
  onClose: () => void;
}

export function BindDialog({ session, onClose }: PrDialogProps): VNode {
  const text = words.value.session;

  async function bind(form: FormData): Promise<void> {
    const pr = readPrLink(textOf(form, "url"));
    if (pr === undefined) throw new Error(text.bindInvalid);
    const params = { path: { id: session.sessionId } };
    await unwrap(client().PATCH("/session/{id}/metadata", { params, body: { pr } }));
  }

  return (
    <FormDialog title={text.bindTitle} submitLabel={text.bind} onSubmit={bind} onClose={onClose}>
      <Field label={text.bindUrl}>
        <input name="url" inputMode="url" required spellcheck={false} autocomplete="off" />
      </Field>
    </FormDialog>
  );
}

export function CreatePrDialog({ session, onClose }: PrDialogProps): VNode {
  const text = words.value.session;
  const params = { path: { id: session.sessionId } };
  const { data: preview, error } = useAnswer(() =>
    unwrap(client().GET("/session/{id}/pull-request", { params })),
  );

  async function create(form: FormData, signal: AbortSignal): Promise<void> {
    const body = {
      title: textOf(form, "title"),
      body: textOf(form, "body"),
      draft: form.has("draft"),
    };
    await unwrap(patientClient().POST("/session/{id}/pull-request", { params, body, signal }));
  }

  return (
    <FormDialog
      title={text.createTitle}
      submitLabel={text.create}
      canSubmit={preview?.branch !== undefined}
      onSubmit={create}
      onClose={onClose}
    >
      <p class="muted">{text.createLead}</p>
      <Field label={text.prTitle}>
        <input name="title" required maxLength={256} defaultValue={session.title} />
      </Field>
      <Field label={text.prBody}>
        <textarea name="body" rows={5} maxLength={65_536} />
      </Field>
      <label class="check">
        <input type="checkbox" name="draft" />
        {text.draft}
      </label>
      <div class="stack" aria-live="polite">
        {preview ? <Preview {...preview} /> : !error && <p class="muted">{text.checking}</p>}
        <Failure error={error} />
      </div>
    </FormDialog>
  );
}

function Preview({ obstacle, branch, repository, uncommitted }: Schemas["PrPreview"]): VNode {
  if (obstacle !== undefined) return <Failure error={obstacle} />;
  const { count = 0, paths = [] } = uncommitted ?? {};
  return (
    <>
      <p class="facts">
        <span>
          <Icon name="branch" />
          <span class="clipped">{branch}</span>
        </span>
        <span>
          <Icon name="arrow" />
          <span class="clipped">{repository}</span>
        </span>
      </p>
      {count > 0 && (
        <div class="notice warn uncommitted">
          <p>{words.value.session.uncommitted(count)}</p>
          <pre>{paths.join("\n")}</pre>
          {count > paths.length && <p>{words.value.shell.more(count - paths.length)}</p>}
        </div>
      )}
    </>
  );
}
