/** Rollouts: many games from each of a few starts, with the same dice. A game depends on the seed and its number. */
import { flipped, type GameState, moversPosition, type Position } from "../game/state";
import { range, sum } from "../numbers";
import { type Board, EQUITIES, rollOf, type Value } from "./boards";
import { byMerit } from "./filters";
import { actionOf, type CubeAction, chancesOf, type Play, type Rollout } from "./neural";
import type { Search } from "./search";
import { PRESENT } from "./stakes";

export interface RolloutSettings {
  /** At least 2. Multiples of 36 are best. */
  games: number;
  seed?: number;
  /** The plies after which the net judges a game; without it, games are played to the end. */
  horizon?: number | null;
  /** The result of a play to roll out beside the best few. */
  played?: Position | null;
  /** The results of the plays to roll out in place of the best few. Only the end is then reported. */
  rivals?: Position[];
}

/** For a standard error. */
const FEWEST_GAMES = 2;
/** Summing up costs more with every game, so a long rollout reports after this share of its games so far. */
const REPORT_SHARE = 1 / 100;
const ROLL_OF_THROW = range(36).map((thrown) => rollOf(1 + Math.floor(thrown / 6), 1 + (thrown % 6)));

/** A chain of MurmurHash3's 32-bit mixer. */
const scrambled = (...numbers: number[]): number =>
  numbers.reduce((word, number) => {
    word = (word + (number >>> 0) + 0x9e3779b9) | 0;
    word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return (word ^ (word >>> 16)) >>> 0;
  }, 0);

/** A game's roll for each ply. Every 36 games hold each first and second throw once, and 1,296 each pair. */
function diceOf(seed: number, plies: number): (game: number) => number[] {
  const [first, second] = range(2).map((ply) =>
    range(36).sort((a, b) => scrambled(seed, 0, ply, a) - scrambled(seed, 0, ply, b)),
  );
  return (game) => {
    const opening = [first[game % 36], second[(game + Math.floor(game / 36)) % 36]];
    return range(plies).map((ply) => ROLL_OF_THROW[opening[ply] ?? scrambled(seed, 1 + game, ply) % 36]);
  };
}

const mean = (games: number[]) => sum(games) / games.length;

function standardError(games: number[]): number {
  const middle = mean(games);
  return Math.sqrt(mean(games.map((equity) => (equity - middle) * (equity - middle))) / (games.length - 1));
}

/** Whether the 95% interval of the mean difference holds zero. */
function couldBeNothing(games: number[], others: number[] | number): boolean {
  const differences = games.map((equity, game) => equity - (typeof others === "number" ? others : others[game]));
  // Student's t, by the Cornish-Fisher series.
  const errors = [2.56, 2.82, 2.37, 1.96].reduce((total, term) => total * (1 / (games.length - 1)) + term, 0);
  return Math.abs(mean(differences)) <= errors * standardError(differences);
}

function unplayed({ games, seed = 0, horizon }: RolloutSettings): Rollout {
  if (!(Number.isInteger(games) && games >= FEWEST_GAMES))
    throw new Error(`A rollout needs a whole number of games, at least ${FEWEST_GAMES}; try 1296.`);
  const open = { tooClose: false, doubleTooClose: false, takeTooClose: false, interrupted: false };
  return { games, standardError: 0, takeStandardError: null, ...open, seed, horizon: horizon || null };
}

/** The games so far, for player 0: each start's mean chances, and a row of games for each of its cube states. */
async function* games(search: Search, starts: Board[], player: number, cubes: number[], settings: Rollout) {
  const { evaluator, stakes, pause } = search;
  const { PASSED, MOST_PLIES } = evaluator.at(stakes);
  // In a match the cube changes the price of gammons, and so the plays: the chances need a branch with no cube.
  const branches = stakes.aims[0].length > 1 ? [PASSED.value, ...cubes] : cubes;
  const diceFor = diceOf(settings.seed, Math.min(settings.horizon ?? Infinity, MOST_PLIES.value) + 1);
  const totals = starts.map(() => new Float64Array(EQUITIES));
  const equities = range(starts.length * cubes.length).map((): number[] => []);
  for (let done = 1; done <= settings.games; done++) {
    const dice = diceFor(done - 1);
    for (const [start, board] of starts.entries()) {
      await pause?.();
      const results = evaluator.playOut(stakes, player, board, dice, branches);
      for (let outcome = 0; outcome < EQUITIES; outcome++) totals[start][outcome] += results[0][outcome];
      for (const [k, result] of results.slice(-cubes.length).entries())
        equities[start * cubes.length + k].push(result[EQUITIES]);
    }
    const interrupted = done < settings.games;
    if (done < FEWEST_GAMES || (interrupted && done % Math.ceil(done * REPORT_SHARE))) continue;
    const outcomes = totals.map((total): Value => {
      const counted = total.map((chance) => Math.max(0, chance)); // Taking out luck can leave one just under zero.
      return counted.map((chance) => chance / sum([...counted]));
    });
    yield { outcomes, equities, rollout: { ...settings, games: done, interrupted } };
  }
}

/** `ranked` again and again, with the best few and `played` rolled out and ahead of the others. */
export async function* rollOutPlays(search: Search, ranked: Play[], settings: RolloutSettings): AsyncGenerator<Play[]> {
  const [[most, margin], asked] = [search.evaluator.tables.rolloutFilter, unplayed(settings)];
  const few = ranked.slice(0, most).filter(({ loss }, rank) => rank < 2 || loss < margin);
  const named = settings.rivals?.length ? settings.rivals : null;
  const wanted = [...(named ?? few.map(({ result }) => result)), settings.played].map(String);
  const chosen = ranked.filter(({ result }) => wanted.includes(String(result)));
  if (!ranked.length || ranked[0].exact)
    return yield ranked.map((play) => (chosen.includes(play) ? { ...play, rollout: asked } : play));
  const starts = chosen.map(({ result }) => flipped(result));
  for await (const { outcomes, equities, rollout } of games(search, starts, 1, [PRESENT], asked)) {
    if (named && rollout.interrupted) continue;
    const rows = equities.map((games, move) => ({ move, equity: mean(games), depth: 0, value: outcomes[move] }));
    const order = rows.toSorted(byMerit(search.stakes));
    const withEquity = (play: Play, equity: number) => ({
      ...play,
      equity,
      loss: Math.max(0, order[0].equity - equity),
    });
    const rolled = order.map(({ move, equity, value }, rank) => {
      const tooClose = rank > 0 && couldBeNothing(equities[move], equities[order[0].move]);
      const trust = { ...rollout, standardError: standardError(equities[move]), tooClose };
      return { ...withEquity(chosen[move], equity), chances: chancesOf(value), rollout: trust };
    });
    // The others stay as far behind the first of those as they were.
    const others = ranked.filter((play) => !chosen.includes(play));
    const behind = (play: Play) => Math.max(0, play.loss - chosen[0].loss);
    yield [...rolled, ...others.map((play) => withEquity(play, rows[0].equity - behind(play)))];
  }
}

export async function* rollOutCube(
  search: Search,
  state: GameState,
  action: CubeAction,
  settings: RolloutSettings,
): AsyncGenerator<CubeAction> {
  const [asked, cubes] = [unplayed(settings), [PRESENT, search.doubledState(0, PRESENT)]];
  if (action.exact) return yield { ...action, rollout: { ...asked, takeStandardError: 0 } };
  for await (const { outcomes, equities, rollout } of games(search, [moversPosition(state)], 0, cubes, asked)) {
    const rolled = actionOf(search, state, equities.map(mean), outcomes[0], action.depth);
    const [held, taken] = [equities[0], equities[1].map((equity) => (rolled.beaver ? 2 * equity : equity))];
    const doubleTooClose = couldBeNothing(held, rolled.doubleTake < rolled.doublePass ? taken : rolled.doublePass);
    const takeTooClose = couldBeNothing(taken, rolled.doublePass) || (rolled.beavers && couldBeNothing(taken, 0));
    const errors = { standardError: standardError(held), takeStandardError: standardError(taken) };
    const open = { tooClose: doubleTooClose || takeTooClose, doubleTooClose, takeTooClose };
    yield { ...rolled, rollout: { ...rollout, ...errors, ...open } };
  }
}

/** The phrase that states how a rollout was made. */
export function rolloutSettings({ games, horizon, seed }: Rollout): string {
  const length = horizon ? `cut off after ${horizon} plies` : "played to the end";
  const method = "with plays at 0 plies, cube decisions at 1, and variance reduction";
  return `${games.toLocaleString("en")} games ${length}, seed ${seed}, ${method}`;
}
