import type { ChannelContext } from "../channels/channel.ts";
import type { ChannelHost } from "./platform.ts";
import { download } from "./wire/download.ts";

/** The part of a host that needs no running chat. */
export function basicHost({
  clock,
  fetch,
  log,
}: Pick<ChannelContext, "clock" | "fetch" | "log">): Pick<
  ChannelHost,
  "download" | "now" | "after" | "fetch" | "log"
> {
  return {
    download: (url, options) => download(fetch, url, options),
    now: () => clock.now(),
    after: (delayMs, run) => clock.after(delayMs, run),
    fetch,
    log,
  };
}
