import type { Schemas } from "@homeward/sdk";

type Item = Schemas["AttentionItem"];

/** These are about one session, event or sender. Any other kind is a fault of the set-up. */
const NO_FAULTS = ["permission", "held", "silent", "waiting", "dead", "paused", "sender"];

export interface Faults {
  ofChannel(name: string): Item[];
  ofBindings: Item[];
  others: Item[];
}

/** Sorts the list of what needs the user by the panel that shows each. Dismissing one mends nothing. */
export function sortFaults(attention: Schemas["Attention"] | undefined): Faults {
  const all = [...(attention?.items ?? []), ...(attention?.dismissed ?? [])];
  const faults = all.filter(({ kind }) => !NO_FAULTS.includes(kind));
  const ofBindings = faults.filter(({ kind }) => kind === "daemon");
  return {
    ofChannel: (name) => faults.filter(({ channel }) => channel === name),
    ofBindings,
    others: faults.filter((item) => item.channel === undefined && !ofBindings.includes(item)),
  };
}

/** A channel that has reported nothing yet is not known to be fine. */
export function judgeChannel(
  { problems, limitedUntil, lastPollAt, account }: Schemas["ChannelStatus"],
  faults: readonly Item[],
): "fine" | "troubled" | "unknown" {
  if (faults.length + problems.length > 0 || limitedUntil !== undefined) return "troubled";
  return (lastPollAt ?? account) === undefined ? "unknown" : "fine";
}
