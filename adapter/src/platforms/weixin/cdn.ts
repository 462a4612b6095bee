import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import { describeError, MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import type { OutgoingFile } from "../../chat/outbox/media.ts";
import type { ChannelHost } from "../../chat/platform.ts";
import { isOnHosts } from "../../chat/wire/download.ts";
import { NotSent, request } from "../../chat/wire/request.ts";
import { WEIXIN_HOSTS, type WeixinApi } from "./api.ts";

const CIPHER = "aes-128-ecb";
const KEY_BYTES = 16;
const UPLOAD_LIMIT_MS = 2 * MINUTE_MS;
const UPLOAD_TYPES = { image: 1, file: 3 };

const optional = z.string().optional();
const slotSchema = z.object({ upload_param: optional, upload_full_url: optional });
export const mediaSchema = z.object({
  encrypt_query_param: optional,
  full_url: optional,
  aes_key: optional,
});
export type CdnMedia = z.output<typeof mediaSchema>;

/** Weixin said no to this file, so it is no use to wait. */
export class UploadRefused extends Error {}

interface Cdn {
  download(media: CdnMedia): Promise<Uint8Array>;
  /** Resolves to the message's item. A failure has shown nothing. */
  upload(file: OutgoingFile, user: string): Promise<object>;
}

/** Weixin keeps images and files encrypted, each under a key that travels in the message. */
export function createCdn(
  cdnBaseUrl: string,
  api: WeixinApi,
  host: Pick<ChannelHost, "fetch" | "download">,
): Cdn {
  const hosts = [...WEIXIN_HOSTS, cdnBaseUrl];
  const urlOf = (path: string, query: Record<string, string>): string =>
    `${cdnBaseUrl}/${path}?${new URLSearchParams(query)}`;

  async function download({
    encrypt_query_param = "",
    full_url,
    aes_key,
  }: CdnMedia): Promise<Uint8Array> {
    const url = full_url || urlOf("download", { encrypted_query_param: encrypt_query_param });
    const sealed = await host.download(url, { hosts });
    if (!aes_key) return sealed;
    // Base64 of the key's bytes, or of their hex digits.
    const decoded = Buffer.from(aes_key, "base64");
    const key = decoded.length === KEY_BYTES ? decoded : Buffer.from(String(decoded), "hex");
    const decipher = createDecipheriv(CIPHER, key, null);
    return Buffer.concat([decipher.update(sealed), decipher.final()]);
  }

  async function store(
    filekey: string,
    sealed: Buffer<ArrayBuffer>,
    about: object,
  ): Promise<string> {
    const answer = await api.call("getuploadurl", { ...about, filekey, filesize: sealed.length });
    const { upload_param, upload_full_url } = slotSchema.safeParse(answer.json).data ?? {};
    const url =
      upload_full_url ||
      (upload_param && urlOf("upload", { encrypted_query_param: upload_param, filekey }));
    if (!url) throw new UploadRefused(`The file was given no place. ${answer.reason}`);
    if (!isOnHosts(url, hosts))
      throw new UploadRefused("The file's place is not on Weixin's hosts.");
    const { status, headers } = await request(host.fetch, url, {
      headers: { "content-type": "application/octet-stream" },
      body: sealed,
      timeLimitMs: UPLOAD_LIMIT_MS,
    });
    const param = headers.get("x-encrypted-param");
    if (!param) throw new UploadRefused(`Weixin answered the upload with status ${status}.`);
    return param;
  }

  async function upload({ kind, name, bytes }: OutgoingFile, user: string): Promise<object> {
    const key = randomBytes(KEY_BYTES);
    const cipher = createCipheriv(CIPHER, key, null);
    const sealed = Buffer.concat([cipher.update(bytes), cipher.final()]);
    const encrypt_query_param = await store(randomBytes(KEY_BYTES).toString("hex"), sealed, {
      media_type: UPLOAD_TYPES[kind],
      to_user_id: user,
      rawsize: bytes.length,
      rawfilemd5: hash("md5", bytes),
      no_need_thumb: true,
      aeskey: key.toString("hex"),
    }).catch((error) => {
      const isKnown = error instanceof UploadRefused || error instanceof NotSent;
      throw isKnown ? error : new NotSent(describeError(error));
    });
    const media = { encrypt_query_param, aes_key: btoa(key.toString("hex")), encrypt_type: 1 };
    return kind === "image"
      ? { type: 2, image_item: { media, mid_size: sealed.length } }
      : { type: 4, file_item: { media, file_name: name, len: String(bytes.length) } };
  }

  return { download, upload };
}
