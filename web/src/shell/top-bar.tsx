import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { channelsStatus, sessions, watchedByUrl, watchedPrs } from "../daemon/overview.ts";
import { countFaults } from "../health/faults.ts";
import { route } from "../routing/navigation.ts";
import { hrefOf } from "../routing/route.ts";
import { needsOf, prNeedsPerson } from "../states/needs.ts";
import { switchLanguage, words } from "../words/language.ts";
import { switchTheme } from "./theme.ts";

const VIEWS = ["sessions", "prs", "health", "api"] as const;

export const sessionsInNeed = computed(
  () => sessions.value.filter((session) => needsOf(session, watchedByUrl.value).length > 0).length,
);

const counts = computed(() => ({
  sessions: sessionsInNeed.value,
  prs: watchedPrs.value.filter(prNeedsPerson).length,
  health: countFaults(channelsStatus.data.value),
  api: 0,
}));

export function TopBar(): VNode {
  const { shell } = words.value;
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label={shell.navigation}>
        {VIEWS.map((view) => (
          <a key={view} href={hrefOf({ view })} aria-current={route.value.view === view && "page"}>
            {shell.views[view]}
            {counts.value[view] > 0 && (
              <span class="count" role="img" aria-label={shell.inNeed(counts.value[view])}>
                {counts.value[view]}
              </span>
            )}
          </a>
        ))}
      </nav>
      <Preferences />
    </header>
  );
}

export function Brand(): VNode {
  return (
    <span class="brand">
      <img src="icon.svg" alt="" width="20" height="20" />
      <span>Homeward</span>
    </span>
  );
}

export function Preferences(): VNode {
  const { otherLanguage, theme } = words.value.shell;
  return (
    <div class="preferences">
      <button
        type="button"
        class="quiet square"
        lang={otherLanguage.tag}
        title={otherLanguage.name}
        onClick={switchLanguage}
      >
        <Icon name="language" label={otherLanguage.name} />
      </button>
      <button type="button" class="quiet square" title={theme} onClick={switchTheme}>
        <Icon name="theme" label={theme} />
      </button>
    </div>
  );
}
