// Fits users' names into little room, so that they can still be told apart.

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
const LONGEST_PIECE = 64; // characters

export function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** Each name within `pixels`. One that is too long keeps its start and every place at which it
 * first differs from another: "Department of…Biology", "Department of…Physics". */
export function shorten(names, pixels, font) {
  const spelt = names.map((name) => [...name]);
  return spelt.map((letters, n) => {
    if (widthOf(names[n], font) <= pixels) return names[n];
    const forks = spelt.map((other) => letters.findIndex((letter, i) => letter !== other[i]));
    const places = [...new Set([0, ...forks])].filter((place) => place >= 0);
    let [fits, tooLong] = [0, LONGEST_PIECE];
    while (tooLong - fits > 1) {
      const reach = (fits + tooLong) >> 1;
      if (widthOf(around(letters, places, reach), font) <= pixels) fits = reach;
      else tooLong = reach;
    }
    return around(letters, places, fits);
  });
}

/** The letters within `reach` of the places, going back no further than the start of a word. */
function around(letters, places, reach) {
  const kept = letters.map(() => false);
  for (const place of places) {
    const wordStart = letters.lastIndexOf(" ", place) + 1;
    kept.fill(true, Math.min(place, Math.max(wordStart, place - reach)), place + reach + 1);
  }
  return letters.map((letter, i) => (kept[i] ? letter : kept[i - 1] ? "…" : "")).join("");
}
