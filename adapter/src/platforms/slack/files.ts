import { describeError, MINUTE_MS } from "@homeward/base";
import type { WebClient } from "@slack/web-api";
import type { Media, OutgoingFile } from "../../chat/outbox/media.ts";
import type { SendResult } from "../../chat/outbox/part.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { isOnHosts } from "../../chat/wire/download.ts";
import { request } from "../../chat/wire/request.ts";
import type { SlackConfig } from "./config.ts";
import { readFailure } from "./failures.ts";
import type { SlackAddress } from "./read-event.ts";

const FILE_HOSTS = ["files.slack.com", "files-origin.slack.com"];
const UPLOAD_LIMIT_MS = 2 * MINUTE_MS;

export function createMedia(
  { baseUrl, botToken }: SlackConfig,
  web: WebClient,
  host: Pick<ChannelHost, "fetch" | "download">,
): Media {
  // An external file's address is anyone's choice, and the token must not take it to the Web API.
  const hosts = isOnHosts(baseUrl, ["slack.com"]) ? FILE_HOSTS : [...FILE_HOSTS, baseUrl];

  /** Resolves to the file's id. It shows nothing yet, so a failure is never unclear. */
  async function upload({ name, bytes }: OutgoingFile): Promise<string | SendResult> {
    const asked = web.files.getUploadURLExternal({ filename: name, length: bytes.length });
    const slot = await asked.catch(readFailure);
    if ("outcome" in slot) {
      return slot.outcome === "deferred" ? slot : { outcome: "refused", reason: slot.reason };
    }
    const { upload_url: url = "", file_id: id } = slot;
    if (!id || !isOnHosts(url, hosts)) {
      return { outcome: "refused", reason: "The file was given no place on Slack's hosts." };
    }
    return request(host.fetch, url, {
      body: Buffer.from(bytes),
      timeLimitMs: UPLOAD_LIMIT_MS,
    }).then(
      ({ status }) =>
        status === 200 ? id : { outcome: "refused", reason: `The upload got status ${status}.` },
      (error) => ({ outcome: "refused", reason: describeError(error) }),
    );
  }

  /** Not `filesUploadV2`, which does not say which of its three requests failed. */
  async function send(file: OutgoingFile): Promise<SendResult> {
    const id = await upload(file);
    if (typeof id !== "string") return id;
    const { channel: channel_id, threadTs: thread_ts }: SlackAddress = JSON.parse(file.address);
    const place = thread_ts ? { channel_id, thread_ts } : { channel_id };
    return web.files
      .completeUploadExternal({ files: [{ id }], ...place })
      .then(() => ({ outcome: "sent" }), readFailure);
  }

  const headers = { authorization: `Bearer ${botToken}` };
  return { fetch: ({ ref }) => host.download(ref, { hosts, headers }), send };
}
