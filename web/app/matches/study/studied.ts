/** Asking Python about the whole library. */
import { useEffect, useState } from "preact/hooks";
import { type Library, setLibrary, summaryOf } from "../library/state";
import type { Studied } from "../python/calls";
import { failureOf } from "../python/client";

/** Oldest first, which is how matches with no date are ordered. */
function studiedOf({ matches, settings }: Library): Studied {
  const digests = matches.toReversed().map((match) => [match.id, summaryOf(match)?.digest]);
  return { names: settings.names, digests: Object.fromEntries(digests.filter(([, digest]) => digest)) };
}

/**
 * Undefined until the first answer, and null while no match is reviewed. It asks again when the reviews, the names or
 * `round` change.
 */
export function useStudy<Answer>(library: Library, ask: (studied: Studied) => Promise<Answer>, round: unknown = 0) {
  const [answer, setAnswer] = useState<Answer>();
  const studied = studiedOf(library);
  const ids = Object.keys(studied.digests).join(" ");
  useEffect(() => {
    if (!ids || library.failure) return;
    ask(studied).then(setAnswer, (error) => setLibrary({ failure: failureOf(error) }));
  }, [ids, JSON.stringify(studied.names), library.failure, round]);
  return library.loaded && !ids ? null : answer;
}
