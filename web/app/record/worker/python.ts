/** The decoder under Pyodide, with the engine that it asks. */
import { everyPlay, loadEngine, parseId, quickCubeAction } from "bgvision-kit";
import type { PyProxy } from "pyodide/ffi";
import { startPython } from "../../matches/python/start";
import type { Answered } from "./protocol";

export type Decode = <Output>(name: string, input: object) => Answered<Output>;

const plain = (proxy: PyProxy) => proxy.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });

export async function startDecoder(files: Record<string, Blob>): Promise<Decode> {
  const python = await startPython(files);
  python.unpackArchive(await files["numpy.zip"].arrayBuffer(), "zip");
  const { evaluator } = await loadEngine(`${origin}/kit/`);
  const film = python.pyimport("bgvision.portable.filming.calls").page_film(
    (boards: PyProxy) => everyPlay(evaluator, new Int8Array(plain(boards))),
    (xgid: string) => quickCubeAction(evaluator, parseId(xgid), 0) ?? undefined,
  );
  const { call } = film;
  return (name, input) => {
    const given = python.toPy(Object.fromEntries(Object.entries(input).filter(([, value]) => value !== undefined)));
    let answer: PyProxy | undefined;
    try {
      answer = call(name, given) as PyProxy;
      return plain(answer);
    } catch (cause) {
      console.error(cause);
      throw new Error("The film reader failed, perhaps for lack of memory; close other tabs and try again.");
    } finally {
      given.destroy();
      answer?.destroy();
    }
  };
}
