/** One of the page's compressed parts, given its data: address. */
export async function unpacked(address: string, type = ""): Promise<Response> {
  const packed = (await fetch(address)).body;
  const body = packed?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
