import type { Schemas } from "@homeward/sdk";
import type { Attention } from "../attention/attention.ts";
import { Refusal } from "./refusal.ts";

export async function dismissItems(
  attention: Attention,
  request: Schemas["DismissRequest"],
): Promise<Schemas["Attention"]> {
  const { items, dismissed } = await attention.list();
  const byId = new Map([...items, ...dismissed].map((item) => [item.id, item]));
  const ids =
    request.ids?.map((id) => id.trim().toLowerCase()) ??
    items.filter(({ dismissible }) => dismissible).map(({ id }) => id);
  for (const id of ids) {
    const item = byId.get(id);
    if (item === undefined) {
      throw new Refusal(
        "item_not_found",
        `Nothing on the list has the id ${id}. See: homeward status`,
      );
    }
    if (!item.dismissible) {
      throw new Refusal(
        "item_not_dismissible",
        `Item ${id} stays until its cause is gone. ${item.remedy}`,
      );
    }
  }
  await attention.dismiss(ids);
  return attention.list();
}
