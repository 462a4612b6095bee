import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { Failure } from "../controls/failure.tsx";
import { Icon } from "../controls/icon.tsx";
import { useAction } from "../controls/use-action.ts";
import { client } from "../daemon/client.ts";
import { readToolCall } from "../transcript/tool-call.ts";
import { ToolDetails } from "../transcript/tool-details.tsx";
import { words } from "../words/language.ts";

type Request = Schemas["PermissionRequest"];
type Option = Request["options"][number];

const ORDER: Option["kind"][] = ["allow_once", "allow_always", "reject_once", "reject_always"];

export function PermissionCard({
  sessionId,
  request,
}: {
  sessionId: string;
  request: Request;
}): VNode {
  const { isRunning, error, run } = useAction();
  const call = readToolCall(request.toolCall);
  const options = request.options.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));

  function choose(click: MouseEvent, optionId: string): void {
    // The second half of a double click could land on the next request, which nobody has read.
    if (click.detail <= 1) void run(() => answer(optionId));
  }

  function answer(optionId: string): Promise<unknown> {
    return unwrap(
      client().POST("/session/{id}/permission/{requestId}", {
        params: { path: { id: sessionId, requestId: request.requestId } },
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
      {call.title !== call.input && <p>{call.title}</p>}
      <ToolDetails call={call} />
      <div class="buttons">
        {options.map((option) => (
          <button
            key={option.optionId}
            type="button"
            class={option.kind === "allow_once" ? "primary" : undefined}
            aria-disabled={isRunning}
            onClick={(click) => choose(click, option.optionId)}
          >
            {labelOf(option, options)}
          </button>
        ))}
      </div>
      <Failure error={error} />
    </div>
  );
}

/** Only the agent's own words tell how far an "always" reaches, or two of one kind apart. */
function labelOf(option: Option, all: Option[]): string {
  const isAlone = all.filter(({ kind }) => kind === option.kind).length === 1;
  if (isAlone && option.kind === "allow_once") return words.value.session.allow;
  if (isAlone && option.kind === "reject_once") return words.value.session.deny;
  return option.name;
}
