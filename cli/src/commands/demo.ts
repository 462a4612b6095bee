import { createNarrator, silentNarrator } from "../demo/narrator.ts";
import { setStage } from "../demo/stage.ts";
import { playStory } from "../demo/story.ts";
import { type Tally, tally } from "../demo/tally.ts";
import { signInLink } from "../home/owner.ts";
import type { JsonOptions } from "../options.ts";
import { stopRequested } from "../serve/stop-signal.ts";
import { print, printJson } from "../terminal/print.ts";

interface DemoOptions extends JsonOptions {
  agent?: string;
  once?: boolean;
}

export async function demo(options: DemoOptions): Promise<void> {
  const interruption = new AbortController();
  const stopped = stopRequested().then(() => interruption.abort());
  const narrator = options.json ? silentNarrator : createNarrator();

  await using opened = new AsyncDisposableStack();
  const stage = await setStage(opened, options.agent);
  if (!options.json) {
    const agent = options.agent ?? "a scripted agent";
    print(`The real daemon and adapter, with ${agent} and a stand-in for GitHub on loopback.`);
  }
  const posted = await playStory(stage, narrator, interruption.signal).catch((error: unknown) => {
    throw interruption.signal.aborted ? new Error("The demo was stopped before its end.") : error;
  });

  const prompts = stage.agent.prompts();
  const result = tally(prompts, posted);
  if (!result.ok) process.exitCode = 1;
  const page = options.once ? undefined : signInLink(stage.daemon.baseUrl, stage.daemon.token);
  if (options.json) printJson({ ...result, prompts, page });
  else printClosing(result, page, stage.homeFolder);
  if (!options.once) await stopped;
}

function printClosing({ ok, counts }: Tally, page: string | undefined, homeFolder: string): void {
  print(
    `\n${counts.events} events: ${counts.deliveredOnce} delivered once, ` +
      `${counts.duplicated} duplicated, ${counts.lost} lost. ` +
      `${counts.unwanted} unwanted prompts, ${counts.postedToGitHub} posts to GitHub.`,
    ["bold", ok ? "green" : "red"],
  );
  if (page === undefined) return;
  print(`\nIt runs until you press Ctrl-C. Try: homeward events --home ${homeFolder}`);
  print(`page: ${page}`);
}
