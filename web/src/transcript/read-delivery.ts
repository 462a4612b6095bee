/** A channel fences what others wrote between tags that the text itself cannot close. */
const FENCE = /^(.*)\n<(untrusted-[0-9a-f]+)>\n([\s\S]*?)\n<\/\2>$/gm;

export interface Delivery {
  headline: string;
  quotes: { leadIn: string; text: string }[];
}

/** The news in a delivered prompt, without its instructions to the agent or the PR's title. */
export function readDelivery(prompt: string): Delivery | undefined {
  const quotes = [...prompt.matchAll(FENCE)].map(([, leadIn = "", , text = ""]) => ({
    leadIn: leadIn.replace(/:( https?:\/\/\S+)?$/, ""),
    text,
  }));
  const [headline = ""] = prompt.split("\n", 1);
  if (quotes.length === 0) return undefined;
  return { headline, quotes: quotes.filter(({ leadIn }) => leadIn !== "Title") };
}
