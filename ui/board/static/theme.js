const probe = new OffscreenCanvas(1, 1).getContext("2d");

/** Any opaque CSS colour as [r, g, b]. */
export function rgb(colour) {
  probe.fillStyle = colour;
  return [1, 3, 5].map((i) => parseInt(probe.fillStyle.slice(i, i + 2), 16));
}

export const mix = (a, b, share) => a.map((value, i) => Math.round(value + (b[i] - value) * share));

/** Colours and sizes for the page's current theme, from its CSS variables and the sheet's style. */
export function readTheme(element, style) {
  const css = getComputedStyle(element);
  const paper = css.getPropertyValue("--board-paper").trim();
  const ink = css.getPropertyValue("--board-ink").trim();
  const dark = rgb(paper)[1] < 128;
  const colours = { paper, ink, grid: `rgb(${mix(rgb(paper), rgb(ink), 0.09)})` };
  for (const [name, pair] of Object.entries(style.colours)) colours[name] = pair[dark ? 1 : 0];
  const stops = style.scale.map(rgb);
  const scale = Array.from({ length: style.levels }, (_, level) => {
    const place = (level / (style.levels - 1)) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    return mix(stops[stop], stops[stop + 1], place - stop);
  });
  const em = parseFloat(css.fontSize);
  const least = parseFloat(css.getPropertyValue("--board-least"));
  return {
    id: `${paper} ${ink} ${em} ${least}`,
    colours,
    scale,
    em,
    zoom: em / 14,
    /** The size in pixels of type that would like to be `share` of the board's own. */
    typeSize: (share) => Math.max(share * em, least),
    font: css.fontFamily,
    symbols: style.symbols,
  };
}
