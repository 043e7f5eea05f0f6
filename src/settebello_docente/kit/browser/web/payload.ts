/** One of the page's compressed parts, given its data: address. */
export async function unpacked(address: string, type = ""): Promise<Response> {
  // Fetching an address of many megabytes is slower, but older browsers have nothing else.
  const bytes = Uint8Array.fromBase64?.(address.slice(address.indexOf(",") + 1));
  const packed = bytes ? new Response(bytes) : await fetch(address);
  const body = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
