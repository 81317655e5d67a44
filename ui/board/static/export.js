// A chart as a picture: its title, legend, four layers and the slider's value, as SVG or PNG.
import { el, escapeMarkup, saveAs } from "./dom.js";
import { drawMark } from "./marks.js";
import { svgPen } from "./pens.js";
import { place } from "./raster.js";

const PAD = 12;
const PNG_SCALE = 2;

/** What the chart's own slider reads, such as "K = 9", or else all of the board's. */
function settingOf(view) {
  const within = view.element.querySelector(".reading")
    ? view.element
    : view.element.closest(".board");
  const readings = within.querySelectorAll(".slider:not([hidden]) .reading");
  return [...readings].map((reading) => reading.textContent).join(", ");
}

/** Plotly's part. Names on an axis just fit their margin, so they too keep their width on screen. */
async function axesOf({ plot, frame }) {
  const size = { width: frame.outerWidth, height: frame.outerHeight };
  const markup = await window.Plotly.toImage(plot, { format: "svg", imageDataOnly: true, ...size });
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  for (const axis of Object.keys(frame.letters)) {
    const shown = plot.querySelectorAll(`.${axis}tick text`);
    svg.querySelectorAll(`.${axis}tick text`).forEach((name, i) => {
      name.setAttribute("textLength", shown[i].getComputedTextLength());
      name.setAttribute("lengthAdjust", "spacingAndGlyphs");
    });
  }
  return new XMLSerializer().serializeToString(svg);
}

async function toSvg(view) {
  const { frame, theme, chart } = view;
  const whole = view.element.getBoundingClientRect();
  const offset = (node) => {
    const box = node.getBoundingClientRect();
    return {
      x: box.left - whole.left,
      y: box.top - whole.top,
      middle: box.top - whole.top + box.height / 2,
    };
  };
  const group = ({ x, y }, markup) => `<g transform="translate(${x} ${y})">${markup}</g>`;
  const words = (node) => {
    const [{ x, middle }, { fontSize, fontWeight }] = [offset(node), getComputedStyle(node)];
    const look = `font-size="${fontSize}" font-weight="${fontWeight}" dominant-baseline="central"`;
    // The reader may lack our font, so each label is held to the width that it has on screen.
    const range = document.createRange();
    range.selectNodeContents(node);
    const width = Math.min(range.getBoundingClientRect().width, node.getBoundingClientRect().width);
    const fitted = `textLength="${width}" lengthAdjust="spacingAndGlyphs"`;
    return `<text x="${x}" y="${middle}" ${look} ${fitted}>${escapeMarkup(node.textContent)}</text>`;
  };
  const legend = [
    ...view.legend.element.querySelectorAll(
      ":scope > span:not(.to-come, [aria-pressed=false]) > *",
    ),
  ].map((node) => (node.tagName === "svg" ? group(offset(node), node.outerHTML) : words(node)));
  const axes = await axesOf(view);
  const area = (markup) =>
    `<svg x="${frame.margin.l}" y="${frame.margin.t}" width="${frame.width}" height="${frame.height}">${markup}</svg>`;
  let regions = "";
  if (chart.raster) {
    const { left, top, width, height } = place(chart.raster, frame);
    const box = `x="${left}" y="${top}" width="${width}" height="${height}" preserveAspectRatio="none"`;
    regions = `<image ${box} xlink:href="${view.image.toDataURL()}"/>`;
  }
  const pen = svgPen();
  for (const mark of [...view.still, ...view.live, ...view.extra])
    drawMark(pen, mark, view.stepOf(mark), frame, theme);
  const setting = settingOf(view);
  const below = chart.shares_legend ? view.legend.element.offsetHeight : 0;
  const height = Math.ceil(whole.height + below + (setting ? 1.5 * theme.em : 0));
  const content =
    `<text y="${height - 0.3 * theme.em}" font-size="${theme.em}" font-weight="600">${escapeMarkup(setting)}</text>` +
    words(view.title) +
    legend.join("") +
    group(offset(view.stage), area(regions) + axes + area(pen.markup));
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ` +
    `width="${Math.ceil(whole.width) + 2 * PAD}" height="${height + 2 * PAD}" ` +
    `font-family="${theme.font.replaceAll('"', "'")}" fill="${theme.colours.ink}">` +
    `<rect width="100%" height="100%" fill="${theme.colours.paper}"/>${group({ x: PAD, y: PAD }, content)}</svg>`
  );
}

async function toPng(svg) {
  const image = el("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function download(view, format) {
  const svg = await toSvg(view);
  const file = format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  saveAs(file, `learnlab-${view.element.dataset.panel}.${format}`);
}
