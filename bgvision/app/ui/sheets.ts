/** Bottom sheets, within a thumb's reach, for correcting a point, the dice and the direction. */
import { type Game, HOMES } from "../../mobile_export/app/lib/position";
import { describe, placeName } from "./diagram";
import { button, byId, text } from "./dom";

const sheet = byId<HTMLDialogElement>("sheet");
sheet.onclick = ({ target }) => target === sheet && sheet.close();

function show(title: string, rows: HTMLElement[][]): void {
  const lines = rows.map((row) => {
    const line = Object.assign(document.createElement("div"), { className: "row" });
    line.append(...row);
    return line;
  });
  byId("sheet-body").replaceChildren(
    text("h2", title),
    ...lines,
    button("Done", () => sheet.close()),
  );
  if (!sheet.open) sheet.showModal();
}

export function editPlace(
  game: Game,
  place: number,
  changed: () => void,
  side = game.layout[place] < 0 || place === 25 ? -1 : 1,
): void {
  const count = Math.abs(game.layout[place]);
  const set = (sign: number, amount: number) => () => {
    game.layout[place] = 0 + sign * Math.min(15, Math.max(0, amount));
    changed();
    editPlace(game, place, changed, sign);
  };
  const colours = [
    button("Light", set(1, count || 1), count > 0 && side > 0),
    button("Dark", set(-1, count || 1), count > 0 && side < 0),
  ];
  const steps = [button("One fewer", set(side, count - 1)), button("One more", set(side, count + 1))];
  show(`${placeName(game, place)}: ${describe(game.layout[place])}`, place < 24 ? [colours, steps] : [steps]);
}

export function editDice(game: Game, changed: () => void, picked: (number | null)[] = game.dice ?? [null, null]): void {
  const rows = picked.map((current, die) =>
    [1, 2, 3, 4, 5, 6].map((value) => {
      const pick = () => {
        const [first, second] = picked.map((other, k) => (k === die ? value : other));
        game.dice = first && second ? [first, second] : null;
        changed();
        editDice(game, changed, [first, second]);
      };
      return Object.assign(button(String(value), pick, value === current), { ariaLabel: `Die ${die + 1}: ${value}` });
    }),
  );
  show("The roll", rows);
}

export function editHome(game: Game, changed: () => void): void {
  const choices = HOMES.map((home) => {
    const pick = () => {
      game.lightHome = home;
      changed();
      sheet.close();
    };
    return button(home.replace("-", " "), pick, home === game.lightHome);
  });
  show("Light bears off at the", [choices.slice(0, 2), choices.slice(2)]);
}
