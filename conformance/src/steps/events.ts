import { parseJson } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { schemaNamed } from "../contract/document.ts";
import { schemaFault } from "../contract/validate.ts";
import { accepted } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { check } from "../harness/check.ts";
import { excerpt } from "../harness/exchange.ts";
import type { Session } from "./session.ts";

const SHOWN_EVENTS = 20;

type SessionEvent = Schemas["SessionEvent"];

export interface EventStream {
  events: SessionEvent[];
  /** Fails the case if a frame has broken the contract. */
  check(): void;
  close(): void;
  /** The first event of this type; of that turn, if one is given. */
  next(type: string, promptId?: string): Promise<SessionEvent>;
}

/** Reads the session's stream until the case ends. Every frame is checked against the contract. */
export async function openEvents(
  context: CaseContext,
  { params }: Pick<Session, "params">,
  lastEventId?: number,
): Promise<EventStream> {
  const closing = new AbortController();
  context.afterwards(() => closing.abort());
  const headers = { "last-event-id": lastEventId?.toString() };
  const answer = await context.send("streamSessionEvents", {
    params,
    headers,
    signal: closing.signal,
  });
  accepted(answer);

  const events: SessionEvent[] = [];
  let fault: string | undefined;
  const parser = createParser({
    onEvent(frame: EventSourceMessage): void {
      const event = parseJson(frame.data) as SessionEvent;
      const problem = frameFault(frame, event, events);
      if (problem) fault ??= `${problem}: ${excerpt(frame.data, context.target.secrets)}`;
      else events.push(event);
      const types = events
        .slice(-SHOWN_EVENTS)
        .map(({ type }) => type)
        .join(", ");
      answer.exchange.answer = excerpt(`events: ${types}`, context.target.secrets);
    },
  });
  answer.response.setEncoding("utf8").on("data", parser.feed);
  // A stream that breaks shows as an event that never comes.
  answer.response.on("error", () => {});

  const checkFrames = (): void => check(!fault, `A frame breaks the contract: ${fault}`);
  return {
    events,
    check: checkFrames,
    close: () => closing.abort(),
    next: (type, promptId) =>
      context.until(`the stream sent ${type}`, () => {
        checkFrames();
        return events.find(
          (event) => event.type === type && (!promptId || event.promptId === promptId),
        );
      }),
  };
}

function frameFault(
  frame: EventSourceMessage,
  event: SessionEvent,
  earlier: SessionEvent[],
): string | undefined {
  const fault = schemaFault(schemaNamed("SessionEvent"), event, "data");
  if (fault) return fault;
  if (frame.event !== event.type) return "its `event` is not its data's `type`";
  if (frame.id !== event.id?.toString()) return "its `id` is not its data's `id`";
  const lastId = earlier.findLast(({ id }) => id !== undefined)?.id ?? -1;
  if (event.id !== undefined && event.id <= lastId) return `its id is not above ${lastId}`;
  const shape = schemaNamed("KnownSessionEvent").oneOf?.find(({ properties }) =>
    properties?.type?.enum?.includes(event.type),
  );
  return shape && schemaFault(shape, event, "data");
}
