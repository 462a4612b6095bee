import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { Icon } from "../controls/icon.tsx";
import { useSettling } from "../controls/settling.ts";
import { client } from "../daemon/client.ts";
import { asItRuns, readToolCall } from "../transcript/tool-call.ts";
import { DiffLines } from "../transcript/tool-details.tsx";
import { words } from "../words/language.ts";

type Request = Schemas["PermissionRequest"];
type Option = Request["options"][number];

const ORDER: Option["kind"][] = ["allow_once", "allow_always", "reject_once", "reject_always"];
/** A request that is longer may begin above the screen while its buttons are in view. */
const SHORT_LINES = 12;
const SHORT_CHARACTERS = 500;

export function PermissionCard({
  sessionId,
  request,
}: {
  sessionId: string;
  request: Request;
}): VNode {
  const { requestId, details = "" } = request;
  const { title, edits } = readToolCall(request.toolCall);
  const options = request.options.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  const lines = details.split("\n");
  const isLong = lines.length > SHORT_LINES || details.length > SHORT_CHARACTERS;
  useSettling(requestId);

  function answer(optionId: string): Promise<unknown> {
    return unwrap(
      client().POST("/session/{id}/permission/{requestId}", {
        params: { path: { id: sessionId, requestId } },
        body: { outcome: { outcome: "selected", optionId } },
      }),
    );
  }

  return (
    <div class="permission">
      <h2>
        <Icon name="shield" />
        {words.value.session.asks}
      </h2>
      {!asItRuns(details).startsWith(title) && <p>{title}</p>}
      {details === "" ? (
        <p class="muted">{words.value.transcript.noDetail}</p>
      ) : (
        <div class="code-block">
          {edits.length > 0 ? <DiffLines lines={lines} /> : <pre>{asItRuns(details)}</pre>}
        </div>
      )}
      {isLong && <p>{words.value.session.readAll(lines.length)}</p>}
      <div class="buttons">
        {options.map((option) => (
          <ActionButton
            key={option.optionId}
            class={option.kind === "allow_once" ? "primary" : undefined}
            action={() => answer(option.optionId)}
          >
            {labelOf(option, options)}
          </ActionButton>
        ))}
      </div>
    </div>
  );
}

/** Only the agent's own words tell how far an "always" reaches, or two of one kind apart. */
function labelOf(option: Option, all: Option[]): string {
  const isAlone = all.filter(({ kind }) => kind === option.kind).length === 1;
  if (isAlone && option.kind === "allow_once") return words.value.session.allow;
  if (isAlone && option.kind === "reject_once") return words.value.session.deny;
  return asItRuns(option.name);
}
