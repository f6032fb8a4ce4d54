/** This version of the site, as `site.py` wrote it into the page. */
export interface SiteFile {
  /** Holds the file's hash, so that no cache can answer it with another version's. */
  url: string;
  bytes: number;
  integrity: string;
}

export const site: { version: string; files: Record<string, SiteFile>; workers: Record<string, string[]> } = JSON.parse(
  document.getElementById("site")?.textContent ?? "",
);

/** The service worker uses the same name. */
export const cacheName = `bgvision ${new URL("./", location.href)} ${site.version}`;
