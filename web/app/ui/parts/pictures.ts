/** Addresses for stored JPEGs, which last as long as the component that shows them. */
import { useEffect, useState } from "preact/hooks";
import { loadPhoto } from "../device/history";
import type { Entry } from "../model/entry";

function useJpeg(id: string, load: () => Promise<ArrayBuffer | null | undefined>): string | undefined {
  const [shown, setShown] = useState<{ id: string; url: string }>();
  useEffect(() => {
    const made = load().then(
      (bytes) => bytes && URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })),
      () => null,
    );
    void made.then((url) => url && setShown({ id, url }));
    return () => void made.then((url) => url && URL.revokeObjectURL(url));
  }, [id]);
  return shown?.id === id ? shown.url : undefined;
}

export const usePhoto = ({ id, seen }: Entry) => useJpeg(id, async () => seen && loadPhoto(id));
export const useThumbnail = ({ id, thumbnail }: Entry) => useJpeg(id, async () => thumbnail);
