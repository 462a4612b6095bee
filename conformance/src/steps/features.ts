import { accepted } from "../judge/answer.ts";
import type { Trial } from "../judge/trial.ts";
import { Missing } from "../judge/verdicts.ts";

export async function needFeature(trial: Trial, feature: string): Promise<void> {
  const { features } = accepted(await trial.send("getCapabilities"));
  if (!features.includes(feature)) throw new Missing(`the optional feature ${feature}`);
}
