/** The player's own blunders, asked again. Those that they miss come back sooner. */
import { useState } from "preact/hooks";
import type { Library } from "../library/state";
import { keep, readAll } from "../library/storage";
import type { Card, Drill, DueDrills } from "../model/study";
import { counted } from "../model/words";
import { Home } from "../parts/Home";
import { python } from "../python/client";
import { enter, type MatchRoute } from "../route";
import { Exercise } from "./Exercise";
import { useStudy } from "./studied";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const now = () => Date.now() / 1000;

type StoredCard = Card & { format: 1; changed: number };

async function record({ id }: Drill, loss: number): Promise<boolean> {
  const card = (await readAll<StoredCard>("drill"))[id] ?? null;
  const after = await python("answer_drill", { card, loss, now: now() });
  await keep(`drill ${id}`, { ...after.card, format: 1, changed: Date.now() } satisfies StoredCard);
  return after.right;
}

function Overview({ due: { name, drills, due, total, next } }: { due: DueDrills }) {
  if (!total)
    return (
      <p class="empty">
        <bdi>{name}</bdi> has made no blunder in these matches. If that is not you, choose your name under Progress.
      </p>
    );
  return (
    <div class="card drills">
      <p class="headline">{due ? `${counted(due, "position")} to try` : "Nothing is due"}</p>
      <p>
        <bdi>{name}</bdi> has made {counted(total, "blunder")} in these matches. You get the position and play it again;
        those that you miss come back sooner.
      </p>
      {!due && next && <p>The next is due on {WHEN.format(1000 * next)}.</p>}
      {drills.length > 0 && (
        <button type="button" class="primary" onClick={() => enter({ screen: "drill" })}>
          Start
        </button>
      )}
    </div>
  );
}

export function Drills({ library, route }: { library: Library; route: MatchRoute }) {
  const [answered, setAnswered] = useState(0);
  const due = useStudy(
    library,
    async (studied) => python("due_drills", { ...studied, cards: await readAll<Card>("drill"), now: now() }),
    answered,
  );
  // The drill that was answered stays in view, while the next ones are worked out.
  const [last, setLast] = useState<{ drill: Drill; shown: boolean }>();
  const next = due?.drills.find(({ id }) => id !== last?.drill.id);
  const drill = last?.shown ? last.drill : next;
  const answer = async (asked: Drill, loss: number) => {
    setLast({ drill: asked, shown: true });
    const right = await record(asked, loss);
    setAnswered(answered + 1);
    return right;
  };
  if (route.screen === "drill" && drill && due)
    return (
      <Exercise
        key={drill.id}
        library={library}
        drill={drill}
        due={due.due}
        onAnswer={(loss) => answer(drill, loss)}
        onNext={() => setLast({ drill, shown: false })}
      />
    );
  return (
    <Home library={library}>
      {due === null && <p class="empty">Once a match is reviewed, your blunders in it come here as exercises.</p>}
      {due && <Overview due={due} />}
    </Home>
  );
}
