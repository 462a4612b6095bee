export const SENDER_POLICIES = ["writers", "allowlist", "pairing", "open"] as const;

export type SenderPolicy = (typeof SENDER_POLICIES)[number];

/** `unapproved`: not heard for now, but a person can change that with `homeward allow`. */
export type SenderVerdict = "allowed" | "refused" | "unapproved";

interface SenderFacts {
  /** Named in `allowedUsers`, or allowed since. */
  listed: boolean;
  /** Undefined when the platform will not say. */
  canWrite?: boolean | undefined;
}

export function judgeSender(policy: SenderPolicy, sender: SenderFacts): SenderVerdict {
  if (sender.listed) return "allowed";
  switch (policy) {
    case "open":
      return "allowed";
    case "allowlist":
      return "refused";
    case "pairing":
      return "unapproved";
    case "writers":
      if (sender.canWrite === undefined) return "unapproved";
      return sender.canWrite ? "allowed" : "refused";
  }
}

/** One spelling for a sender, however a person typed the name. */
export function senderKey(name: string): string {
  return name.trim().replace(/^@/, "").toLowerCase();
}
