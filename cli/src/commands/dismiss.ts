import { counted } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { findDaemon } from "../home/find-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { UsageError } from "../usage-error.ts";

export async function dismiss(ids: string[], options: HomeOptions & { all?: true }): Promise<void> {
  if (ids.length > 0 === Boolean(options.all)) {
    throw new UsageError("Give the ids that homeward status shows, or else --all.");
  }
  const body = options.all ? {} : { ids };
  const { items } = await unwrap(findDaemon(options).client.POST("/channels/dismiss", { body }));
  const left =
    items.length === 0 ? "Nothing else needs you." : `${counted(items.length, "item")} left.`;
  print(`Dismissed. ${left}`);
}
