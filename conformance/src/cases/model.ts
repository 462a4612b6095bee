import { type Case, PROFILES } from "../harness/case.ts";
import { runHistories } from "../histories/run-histories.ts";

export const modelCases: Case[] = PROFILES.map((profile) => ({
  id: `model.${profile}`,
  profile,
  rule: `Through random histories of the ${profile} profile, each answer is one that a model of the contract allows.`,
  run: runHistories,
}));
