/** The worker that runs the portable core. Its own modules are in `bgvision/portable`. */
import { serveJobs } from "../../worker/jobs";
import { startPython } from "./start";

let call: (name: string, input: string, data?: Uint8Array) => string;

serveJobs({
  async load(files) {
    const python = await startPython(files);
    call = python.pyimport("bgvision.portable.calls").call;
  },

  async call({ name, input, file }) {
    const data = file && new Uint8Array(await file.arrayBuffer());
    return JSON.parse(call(name, JSON.stringify(input), data));
  },
});
