/** What the recorder's screens show, as one immutable value. */
import type { Halves } from "bgvision-kit";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Progress } from "../worker/protocol";

export interface Outline {
  readonly halves: Halves;
  readonly size: readonly number[];
}

/** A film that is being made into a match. Without a share, nothing says how far that is. */
export interface Task {
  readonly text: string;
  readonly share?: number;
  readonly onStop?: () => void;
}

export interface RecorderState {
  /** While the film worker downloads and starts: the whole percent that has arrived. */
  readonly loading: number | null;
  readonly task: Task | null;
  /** Of the camera's film. */
  readonly progress: Progress | null;
  readonly outline: Outline | null;
  /** Seconds of it that are stored and not yet read. */
  readonly behind: number;
  /** The browser has refused to store something, which is now only in memory. */
  readonly unsaved: boolean;
}

const listeners = new Set<() => void>();
let state: RecorderState = { loading: null, task: null, progress: null, outline: null, behind: 0, unsaved: false };

export const getRecorder = (): RecorderState => state;

export function setRecorder(change: Partial<RecorderState>): void {
  if (Object.entries(change).every(([name, value]) => state[name as keyof RecorderState] === value)) return;
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function useRecorder(): RecorderState {
  const [, setSeen] = useState(state);
  useLayoutEffect(() => {
    const listener = () => setSeen(state);
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return state;
}
