import { randomUUID } from "node:crypto";
import { parseJson } from "@homeward/base";
import { z } from "zod";
import type { Card, Cards, Press } from "../../chat/outbox/card.ts";
import type { SendResult } from "../../chat/outbox/part.ts";
import { failureOf } from "../../chat/wire/request.ts";
import { mentionedIn, readAddress } from "./address.ts";
import { type DingTalkApi, resultOf } from "./api.ts";
import type { DingTalkConfig } from "./config.ts";

/** The published templates that Qwen Code uses. They fix the names of the fields below. */
const TEMPLATES = {
  reply: "675cde2f-f526-40cb-b828-f5b2b57b8b77.schema",
  permission: "c2a6355b-9724-4f7e-9653-d33fcb3311bb.schema",
};
const STREAM_EVERY_MS = 500;
const CHOICE = "decision";

const STATE_WORDS: Record<Card["state"], string> = {
  running: "Running",
  completed: "Completed",
  silent: "Completed",
  failed: "Failed",
  cancelled: "Cancelled",
  waiting: "Submit",
  approved: "Approved",
  denied: "Denied",
  expired: "Expired",
};

const deliverySchema = z.object({
  result: z.object({
    deliverResults: z.array(z.object({ success: z.boolean(), errorMsg: z.string().nullish() })),
  }),
});

const choice = z.union([z.string(), z.array(z.string())]);
const pressSchema = z.object({
  outTrackId: z.string(),
  userId: z.string(),
  content: z
    .string()
    .transform(parseJson)
    .pipe(
      z.object({
        cardPrivateData: z.object({
          actionIds: z.array(z.string()).default([]),
          params: z
            .object({
              user_cancel: z.unknown(),
              form: z
                .object({
                  [CHOICE]: choice.or(z.object({ value: choice }).transform(({ value }) => value)),
                })
                .partial(),
            })
            .partial()
            .default({}),
        }),
      }),
    ),
});

export function createCards(
  { clientId: robotCode, interactiveCards: settings, atSender }: DingTalkConfig,
  api: DingTalkApi,
): Cards | undefined {
  if (!settings?.enabled) return undefined;

  async function post(card: Card): Promise<SendResult> {
    const space = spaceOf(card.address);
    if (space === undefined) {
      return { outcome: "refused", reason: "No card reaches someone outside the organisation." };
    }
    const answer = await api.call("/card/instances/createAndDeliver", {
      json: {
        cardTemplateId: TEMPLATES[card.kind],
        outTrackId: card.id,
        cardData: { cardParamMap: fieldsOf(card) },
        callbackType: "STREAM",
        userIdType: 1,
        ...space,
      },
    });
    const deliveries = deliverySchema.safeParse(answer.json).data?.result.deliverResults;
    const failed = deliveries?.find(({ success }) => !success);
    if (failed === undefined) return resultOf(answer);
    return { outcome: "refused", reason: `DingTalk did not deliver the card: ${failed.errorMsg}` };
  }

  /** A press does not say where it was made, so a card may not be forwarded out of its chat. */
  function spaceOf(address: string): object | undefined {
    const { groupId, staffId } = readAddress(address);
    const space = { supportForward: false };
    if (groupId !== undefined) {
      const person = mentionedIn(address, atSender);
      const atUserIds = person && { [person.staffId]: person.name };
      return {
        openSpaceId: `dtv1.card//IM_GROUP.${groupId}`,
        cardAtUserIds: person && [person.staffId],
        imGroupOpenSpaceModel: space,
        imGroupOpenDeliverModel: { robotCode, atUserIds },
      };
    }
    if (staffId === undefined) return undefined;
    return {
      openSpaceId: `dtv1.card//IM_ROBOT.${staffId}`,
      imRobotOpenSpaceModel: space,
      imRobotOpenDeliverModel: { robotCode, spaceType: "IM_ROBOT" },
    };
  }

  async function update(card: Card, outTrackId: string): Promise<SendResult> {
    const put = async (path: string, json: object): Promise<SendResult> =>
      resultOf(await api.call(path, { method: "PUT", json: { outTrackId, ...json } }));
    if (card.kind === "reply") {
      const streamed = await put("/card/streaming", {
        guid: randomUUID(),
        key: "content",
        content: card.text,
        isFull: true,
        isFinalize: card.state !== "running",
        isError: false,
      });
      // A stream that an earlier try has finished is refused, and the fields hold the text too.
      if (card.state === "running" || !["sent", "refused"].includes(streamed.outcome)) {
        return streamed;
      }
    }
    return put("/card/instances", {
      cardData: { cardParamMap: fieldsOf(card) },
      cardUpdateOptions: { updateCardDataByKey: true },
    });
  }

  return {
    hasButtons: settings.permissionCard.enabled,
    streamEveryMs: settings.statusCard.enabled ? STREAM_EVERY_MS : undefined,
    // All that DingTalk promises for a field. Nobody should approve a request that was cut short.
    permissionLimit: { size: 1000, unit: "bytes" },
    post: (card) => post(card).catch(failureOf),
    update: (card, ref) => update(card, ref).catch(failureOf),
  };
}

/** DingTalk takes only strings here. */
function fieldsOf(card: Card): Record<string, string> {
  const { text } = card;
  if (card.kind === "reply") {
    const canStop = String(card.buttons.length > 0);
    const ending = { blockList: JSON.stringify([{ type: 0, markdown: text }]), copy_content: text };
    return {
      content: text,
      statusLine: STATE_WORDS[card.state],
      hasAction: canStop,
      stop_action: canStop,
      ...(card.state === "running" ? { flowStatus: "2" } : { flowStatus: "3", ...ending }),
    };
  }
  const options = card.buttons.map(({ action, label }) => ({ value: action, text: label }));
  const field = { name: CHOICE, label: "Choose one", type: "CHECKBOX_GROUP", required: true };
  return {
    question_id: card.id,
    question_title: "Permission required",
    question_desc: text,
    card_status: card.state === "waiting" ? "pending" : card.state,
    form_btn_text: STATE_WORDS[card.state],
    form: JSON.stringify({ fields: options.length > 0 ? [{ ...field, options }] : [] }),
  };
}

/** The press in a card callback's `data`. Ticking a box calls back too, and decides nothing. */
export function readPress(data: unknown): Press | undefined {
  const { data: press } = pressSchema.safeParse(data);
  if (press === undefined) return undefined;
  const { actionIds, params } = press.content.cardPrivateData;
  const actions = actionIds.includes("btn_stop")
    ? ["stop"]
    : String(params.user_cancel) === "true"
      ? ["deny"]
      : [params.form?.[CHOICE] ?? []].flat();
  if (actions.length !== 1) return undefined;
  return { value: `${press.outTrackId}:${actions[0]}`, senderId: press.userId };
}
