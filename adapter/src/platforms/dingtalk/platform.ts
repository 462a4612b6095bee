import { extname } from "node:path";
import { z } from "zod";
import type { Dialect } from "../../chat/outbox/dialect.ts";
import { escapeSparingly } from "../../chat/outbox/escape-sparingly.ts";
import type { Attachment, OutgoingFile } from "../../chat/outbox/media.ts";
import type { OutgoingPart, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import { isOnHosts } from "../../chat/wire/download.ts";
import { linkImages } from "../../chat/wire/markdown.ts";
import { failureOf, request } from "../../chat/wire/request.ts";
import {
  chatOf,
  type DingTalkAddress,
  type Mentioned,
  mentionedIn,
  readAddress,
  writeAddress,
} from "./address.ts";
import { createApi, faultOf, read, resultOf, THROTTLE_WAIT_MS } from "./api.ts";
import { createCards } from "./cards.ts";
import type { DingTalkConfig } from "./config.ts";
import { openStream } from "./stream.ts";

const WEBHOOK_HOSTS = ["oapi.dingtalk.com", "api.dingtalk.com"];
/** One bucket, because anyone can have another under aliyuncs.com. */
const FILE_HOSTS = ["*.dingtalk.com", "wukong-file-im-zjk.oss-cn-zhangjiakou.aliyuncs.com"];
const WEBHOOK_EXPIRED = "300001";

const downloadSchema = z.object({ downloadUrl: z.string() });
const users = z.array(z.string()).catch([]);
const leftOutSchema = z.object({ invalidStaffIdList: users, flowControlledStaffIdList: users });

export function createDingTalk(config: DingTalkConfig, host: ChannelHost): Platform {
  const { clientId: robotCode, baseUrl, atSender } = config;
  const api = createApi(config, host);

  const dialect: Dialect = {
    limit: { size: 3800, unit: "characters" },
    escape: escapeSparingly,
    fromMarkdown: linkImages,
    labelOnOwnLine: true,
    sentinel: "<no-reply/>",
    mention(address: string): string | undefined {
      const person = mentionedIn(address, atSender);
      return person && cardMention(person);
    },
  };

  /** A chat's webhook spends none of the application's quota, but lasts only some 90 minutes. */
  async function send(part: OutgoingPart): Promise<SendResult> {
    const person = part.index === 0 ? mentionedIn(part.address, atSender) : undefined;
    const markdownWith = (mention: string): object => ({
      title: part.title,
      text: person ? part.text.replace(cardMention(person), () => mention) : part.text,
    });
    const { webhook } = readAddress(part.latestAddress);
    const isUsable =
      webhook !== undefined &&
      host.now() < webhook.expiresAtMs &&
      isOnHosts(webhook.url, baseUrl ? [baseUrl] : WEBHOOK_HOSTS);
    if (isUsable) {
      const markdown = markdownWith(`@${person?.staffId}`);
      const json = { msgtype: "markdown", markdown, at: { atUserIds: person && [person.staffId] } };
      const answer = await request(host.fetch, webhook.url, { json });
      if (faultOf(answer)?.code !== WEBHOOK_EXPIRED) return resultOf(answer);
    }
    // This way has no mentions, and would show the id as it is.
    const markdown = markdownWith(`@${escapeSparingly(person?.name ?? "")}`);
    return sendAsRobot(readAddress(part.address), "sampleMarkdown", markdown);
  }

  async function sendAsRobot(
    { groupId, staffId }: DingTalkAddress,
    msgKey: string,
    fields: object,
  ): Promise<SendResult> {
    const message = { robotCode, msgKey, msgParam: JSON.stringify(fields) };
    if (groupId !== undefined) {
      const json = { ...message, openConversationId: groupId };
      return resultOf(await api.call("/robot/groupMessages/send", { json }));
    }
    if (staffId === undefined) {
      return {
        outcome: "held",
        reason: "Someone outside the organisation must write again first.",
      };
    }
    const json = { ...message, userIds: [staffId] };
    const answer = await api.call("/robot/oToMessages/batchSend", { json });
    const { data: leftOut } = leftOutSchema.safeParse(answer.json);
    if (leftOut?.invalidStaffIdList.includes(staffId)) {
      return { outcome: "refused", reason: `DingTalk knows no user ${staffId} of this robot.` };
    }
    if (leftOut?.flowControlledStaffIdList.includes(staffId)) {
      const reason = `DingTalk is limiting messages to ${staffId}.`;
      return { outcome: "held", reason, retryAfterMs: THROTTLE_WAIT_MS };
    }
    return resultOf(answer);
  }

  async function sendFile({ address, kind, name, bytes }: OutgoingFile): Promise<SendResult> {
    const to = readAddress(address);
    if (to.groupId === undefined && to.staffId === undefined) {
      return { outcome: "refused", reason: "No file reaches someone outside the organisation." };
    }
    const mediaId = await api.upload(kind, new File([new Uint8Array(bytes)], name));
    if (typeof mediaId !== "string") return mediaId;
    if (kind === "image") return sendAsRobot(to, "sampleImageMsg", { photoURL: mediaId });
    const fileType = extname(name).slice(1).toLowerCase() || "file";
    return sendAsRobot(to, "sampleFile", { mediaId, fileName: name, fileType });
  }

  async function fetchFile({ ref: downloadCode }: Attachment): Promise<Uint8Array> {
    const json = { downloadCode, robotCode };
    const answer = await api.call("/robot/messageFiles/download", { json });
    const { downloadUrl } = read(answer, downloadSchema);
    if (baseUrl) return host.download(downloadUrl, { hosts: [baseUrl] });
    // DingTalk gives an http: address, and its signature holds for https: too.
    return host.download(downloadUrl.replace(/^http:/, "https:"), { hosts: FILE_HOSTS });
  }

  return {
    isPublic: false,
    hasCaseSensitiveIds: true,
    dialect,
    chatOf,
    connect: (link) => openStream(config, api.apiUrl, host, link),
    send: (part) => send(part).catch(failureOf),
    cards: createCards(config, api),
    media: { fetch: fetchFile, send: (file) => sendFile(file).catch(failureOf) },
    // Ids of people outside the organisation begin so.
    addressOf: (staffId) => (staffId.startsWith("$:") ? undefined : writeAddress({ staffId })),
    account: () => robotCode,
    async check(): Promise<string> {
      await api.signIn();
      return `DingTalk accepts the credentials of ${robotCode}.`;
    },
  };
}

/** The longest of the three ways to write a mention, and so the one that parts are measured with. */
function cardMention({ staffId, name }: Mentioned): string {
  return `<a atId=${staffId}>${escapeSparingly(name)}</a>`;
}
