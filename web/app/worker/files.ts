/**
 * The library and LiteRT ask for their files by address. The page has already downloaded and verified them, so
 * those addresses are answered from its copies, and this worker never reaches the network.
 */
interface WorkerScope {
  fetch(address: string | URL): Promise<Response>;
  importScripts(...addresses: string[]): void;
}

export function serveFrom(files: Record<string, Blob>): void {
  const scope = self as unknown as WorkerScope;
  const importScripts = scope.importScripts.bind(scope);
  const find = (address: string | URL) => Object.entries(files).find(([name]) => String(address).endsWith(name))?.[1];
  scope.fetch = async (address) => new Response(find(address), { status: find(address) ? 200 : 404 });
  scope.importScripts = (...addresses) =>
    importScripts(...addresses.map((address) => URL.createObjectURL(find(address) ?? new Blob())));
}
