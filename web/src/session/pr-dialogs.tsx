import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { Field, textOf } from "../controls/field.tsx";
import { FormDialog } from "../controls/form-dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { client } from "../daemon/client.ts";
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

  async function create(form: FormData): Promise<void> {
    const params = { path: { id: session.sessionId } };
    const body = {
      title: textOf(form, "title"),
      body: textOf(form, "body"),
      draft: form.has("draft"),
    };
    await unwrap(client().POST("/session/{id}/pull-request", { params, body }));
  }

  return (
    <FormDialog
      title={text.createTitle}
      submitLabel={text.create}
      onSubmit={create}
      onClose={onClose}
    >
      <p class="muted">{text.createLead}</p>
      {session.branch && (
        <p class="facts">
          <span>
            <Icon name="branch" />
            <span class="clipped">{session.branch}</span>
          </span>
        </p>
      )}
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
    </FormDialog>
  );
}
