// Reads what packing.py writes.

const TYPES = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

function inflate(bytes) {
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  writer.write(bytes);
  writer.close();
  return new Response(inflater.readable).arrayBuffer();
}

export async function unpack(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const pending = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + 4 + view.getUint32(at, true);
    pending.push(inflate(bytes.subarray(at + 4, end)));
    at = end;
  }
  const streams = await Promise.all(pending);
  return JSON.parse(new TextDecoder().decode(streams[0]), (_, value) => {
    if (value?.$stream) return new Uint8Array(streams[value.$stream]);
    if (!value?.$array) return value;
    const size = value.shape.reduce((a, b) => a * b, 1);
    return { shape: value.shape, data: new TYPES[value.$array](streams[1], value.offset, size) };
  });
}

/** An array's values at one step. With only `rank` axes, it is the same at every step. */
export function at(array, step, rank = 1) {
  if (array.shape.length <= rank) return array.data;
  const size = array.data.length / array.shape[0];
  const row = Math.min(step, array.shape[0] - 1);
  return array.data.subarray(row * size, (row + 1) * size);
}

/** The same for a list with one entry for each step, or one for all. */
export const entry = (list, step) => list[Math.min(step, list.length - 1)];
