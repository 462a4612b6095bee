import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { needs } from "../daemon/overview.ts";
import { route } from "../routing/navigation.ts";
import { hrefOf } from "../routing/route.ts";
import { switchLanguage, words } from "../words/language.ts";
import { switchTheme } from "./theme.ts";

const VIEWS = ["needs", "sessions", "prs", "health", "api"] as const;

export function TopBar(): VNode {
  const { shell } = words.value;
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label={shell.navigation}>
        {VIEWS.map((view) => (
          <a key={view} href={hrefOf({ view })} aria-current={route.value.view === view && "page"}>
            {view === "needs" ? <NeedsLabel /> : shell.views[view]}
          </a>
        ))}
      </nav>
      <Preferences />
    </header>
  );
}

function NeedsLabel(): VNode {
  const count = needs.value.length;
  return (
    <>
      <Icon name="bell" />
      <span class="needs-label">{words.value.shell.views.needs}</span>
      {count > 0 && <span class="count">{count}</span>}
    </>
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
