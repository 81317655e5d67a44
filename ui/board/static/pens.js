// Pens ink the paths that marks.js traces: one on a canvas, and one as SVG.
import { escapeMarkup } from "./dom.js";

export function canvasPen(context) {
  let look;
  return {
    use(next) {
      look = next;
      context.globalAlpha = look.opacity;
      context.lineWidth = look.width;
      context.lineJoin = "bevel";
      context.setLineDash(look.dash);
      if (look.fill) context.fillStyle = look.fill;
      if (look.stroke) context.strokeStyle = look.stroke;
      context.beginPath();
    },
    to: (x, y, joined) => (joined ? context.lineTo(x, y) : context.moveTo(x, y)),
    circle: (x, y, radius) => context.arc(x, y, radius, 0, 2 * Math.PI),
    ink(closed) {
      if (closed) context.closePath();
      if (look.fill) context.fill();
      if (look.stroke) context.stroke();
      context.beginPath();
    },
    /** Traces a marker once, within `reach` of its centre, and returns a function that copies it to
     * the nearest whole pixel. That is several times quicker than filling and stroking a path. */
    stamp(trace, reach) {
      const ratio = devicePixelRatio;
      const half = Math.ceil(reach * ratio);
      const side = (2 * half) / ratio;
      const marker = new OffscreenCanvas(2 * half, 2 * half);
      const paper = marker.getContext("2d");
      paper.scale(ratio, ratio);
      const pen = canvasPen(paper);
      pen.use(look);
      trace(pen, side / 2, side / 2);
      const [image, corner] = [
        marker.transferToImageBitmap(),
        (v) => (Math.round(v * ratio) - half) / ratio,
      ];
      context.globalAlpha = 1;
      return (x, y) => context.drawImage(image, corner(x), corner(y), side, side);
    },
    text(label, x, y, anchor, size, font) {
      Object.assign(context, {
        font: `${size}px ${font}`,
        textAlign: anchor,
        textBaseline: "middle",
      });
      context.fillText(label, x, y);
    },
  };
}

export function svgPen() {
  let [look, path] = [null, ""];
  return {
    markup: "",
    use: (next) => (look = next),
    to: (x, y, joined) => (path += `${joined ? "L" : "M"}${x.toFixed(2)} ${y.toFixed(2)}`),
    circle: (x, y, r) =>
      (path += `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`),
    ink(closed) {
      this.markup +=
        `<path d="${path}${closed ? "Z" : ""}" fill="${look.fill ?? "none"}" opacity="${look.opacity}" ` +
        `stroke="${look.stroke ?? "none"}" stroke-width="${look.width}" stroke-linejoin="bevel" ` +
        `stroke-dasharray="${look.dash.join(" ") || "none"}"/>`;
      path = "";
    },
    text(label, x, y, anchor, size, font) {
      const side = { left: "start", center: "middle", right: "end" }[anchor];
      this.markup +=
        `<text x="${x}" y="${y}" fill="${look.fill}" font-size="${size}" text-anchor="${side}" ` +
        `font-family="${font.replaceAll('"', "'")}" dominant-baseline="central">${escapeMarkup(label)}</text>`;
    },
  };
}
