import type { ComponentChildren } from "preact";
import { Places } from "../../ui/parts/Places";
import type { Library } from "../library/state";
import { matchRoute, show } from "../route";
import { Activity } from "./Activity";
import { useScroller } from "./remembered";

const TABS = { library: "Matches", progress: "Progress", drills: "Drills" } as const;

/** The frame of the three screens that this place starts with. */
export const Home = ({ library, children }: { library: Library; children: ComponentChildren }) => (
  <main class="shelf">
    <h1 class="unseen">Your matches</h1>
    <nav class="tabs" aria-label="Your matches">
      {(Object.keys(TABS) as (keyof typeof TABS)[]).map((screen) => (
        <button
          key={screen}
          type="button"
          aria-current={screen === matchRoute()?.screen ? "page" : undefined}
          onClick={() => show({ screen })}
        >
          {TABS[screen]}
        </button>
      ))}
    </nav>
    <div class="stack" {...useScroller()}>
      <Activity library={library} />
      {children}
    </div>
    <Places />
  </main>
);
