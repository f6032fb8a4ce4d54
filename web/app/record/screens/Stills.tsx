/** The film's pictures of one turn, turned to lie as the diagram does. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Filmed } from "../../matches/model/record";
import { Icon } from "../../ui/parts/Icon";
import { Option } from "../../ui/parts/Option";
import { read } from "../films/storage";

const NAMES = { before: "Before", dice: "The roll", after: "After" } as const;
type Shown = keyof typeof NAMES;

/** Whether there is such a picture. */
async function draw(canvas: HTMLCanvasElement, film: string, number: number, quarterTurns: number, stop: AbortSignal) {
  const jpeg = await read<ArrayBuffer>("still", film, number);
  const picture = jpeg && (await createImageBitmap(new Blob([jpeg])).catch(() => null));
  if (!picture || stop.aborted) return false;
  const { width, height } = picture;
  Object.assign(canvas, quarterTurns % 2 ? { width: height, height: width } : { width, height });
  const context = canvas.getContext("2d");
  context?.translate(canvas.width / 2, canvas.height / 2);
  context?.rotate((quarterTurns * Math.PI) / 2);
  context?.drawImage(picture, -width / 2, -height / 2);
  picture.close();
  return true;
}

export function Stills({ film, place: { stills, quarterTurns, when } }: { film: string; place: Filmed }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState<Shown>("after");
  const [[missing, setMissing], [large, setLarge]] = [useState(false), useState(false)];
  const number = stills[shown] ?? stills.after;
  useEffect(() => {
    const stop = new AbortController();
    const drawn = draw(canvas.current as HTMLCanvasElement, film, number, quarterTurns, stop.signal);
    void drawn.then((found) => stop.signal.aborted || setMissing(!found));
    return () => stop.abort();
  }, [film, number]);
  return (
    <div id="stills" class={large ? "large" : undefined}>
      <button type="button" class="still" aria-label={large ? "Shrink" : "Enlarge"} onClick={() => setLarge(!large)}>
        <canvas ref={canvas} hidden={missing} role="img" aria-label={`${NAMES[shown]}, at ${when}`} />
        {missing ? "This picture is not on this device." : <Icon name={large ? "close" : "enlarge"} />}
      </button>
      <div class="choices">
        {(Object.keys(NAMES) as Shown[])
          .filter((name) => name in stills)
          .map((name) => (
            <Option key={name} chosen={name === shown} onChoose={() => setShown(name)}>
              {NAMES[name]}
            </Option>
          ))}
      </div>
    </div>
  );
}
