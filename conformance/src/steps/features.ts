import { accepted } from "../trial/answer.ts";
import type { Trial } from "../trial/trial.ts";
import { NotOffered } from "../trial/verdicts.ts";

export async function needFeature(trial: Trial, feature: string): Promise<void> {
  const { features } = accepted(await trial.send("getCapabilities"));
  if (!features.includes(feature)) throw new NotOffered(`the optional feature ${feature}`);
}
