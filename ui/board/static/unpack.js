// Reads what packing.py writes.

const TYPES = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

export function unpack(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const arrays = new Uint8Array(bytes.subarray(end)).buffer; // a copy, so that it is aligned
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)), (_, value) => {
    if (!value?.$array) return value;
    const size = value.shape.reduce((a, b) => a * b, 1);
    return { shape: value.shape, data: new TYPES[value.$array](arrays, value.offset, size) };
  });
}

/** An array's values at one step. With only `rank` axes, it is the same at every step. */
export function at(array, step, rank = 1) {
  if (array.shape.length <= rank) return array.data;
  const size = array.data.length / array.shape[0];
  const row = Math.min(step, array.shape[0] - 1);
  return array.data.subarray(row * size, (row + 1) * size);
}

/** Which of a `Lookup`'s entries holds at the sliders' `steps`. */
export function placeIn({ keys, index }, steps) {
  if (!index) return steps[keys[0]] ?? 0;
  return index.data[
    keys.reduce((flat, key, axis) => flat * index.shape[axis] + (steps[key] ?? 0), 0)
  ];
}

export const lookUp = (lookup, steps) => lookup.entries[placeIn(lookup, steps)];

/** The same as `at`, for a list with one entry for each step, or one for all. */
export const entry = (list, step) => list[Math.min(step, list.length - 1)];
