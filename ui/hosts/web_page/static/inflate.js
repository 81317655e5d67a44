/** Reads what `encoded` in embedding.py writes, as a `Response`. */
export function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
