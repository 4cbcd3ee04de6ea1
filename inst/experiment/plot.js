/* A panel of curves and dots, in the coordinates of the data. */
"use strict";

class Plot {
  static MARGIN = 12;

  constructor(limits, width, height) {
    Object.assign(this, { limits, width, height });
    this.node = svgElement("svg", { class: "plot", viewBox: `0 0 ${width} ${height}` });
  }

  left(x) {
    const [low, high] = this.limits.x;
    return Plot.MARGIN + ((x - low) / (high - low)) * (this.width - 2 * Plot.MARGIN);
  }

  top(y) {
    const [low, high] = this.limits.y;
    return Plot.MARGIN + ((high - y) / (high - low)) * (this.height - 2 * Plot.MARGIN);
  }

  /* Where a pointer event happened, in the data's coordinates. */
  locate(event) {
    const onScreen = new DOMPoint(event.clientX, event.clientY);
    const point = onScreen.matrixTransform(this.node.getScreenCTM().inverse());
    const between = ([low, high], place, from, to) => low + ((high - low) * (place - from)) / (to - from);
    return {
      x: between(this.limits.x, point.x, Plot.MARGIN, this.width - Plot.MARGIN),
      y: between(this.limits.y, point.y, this.height - Plot.MARGIN, Plot.MARGIN),
    };
  }

  /* How many of the screen's pixels lie between two values of x. */
  pixels(from, to) {
    return Math.abs(this.left(to) - this.left(from)) * this.node.getScreenCTM().a;
  }

  /* What is drawn into it can be wiped without touching the rest. */
  layer() {
    return Object.assign(Object.create(this), { group: this.add("g") });
  }

  wipe() {
    this.group.replaceChildren();
  }

  add(tag, attributes, ...children) {
    return (this.group ?? this.node).appendChild(svgElement(tag, attributes, ...children));
  }

  line({ x, y }, kind) {
    const points = x.map((value, i) => `${this.left(value)},${this.top(y[i])}`).join(" ");
    return this.add("polyline", { points, class: kind });
  }

  /* The radius is in the screen's pixels, however small the plot is. */
  dot(x, y, kind, radius = 4) {
    const style = `r: calc(${radius}px * var(--pixel))`;
    return this.add("circle", { cx: this.left(x), cy: this.top(y), r: radius, class: kind, style });
  }

  label(x, y, text) {
    const left = Math.min(Math.max(this.left(x), 50), this.width - 50);
    this.add("text", { x: left, y: Math.max(this.top(y), 75), dy: "-0.7em", class: "label" }, text);
  }

  /* A curve is separate dots, or lines that end at its gaps. */
  curve({ x, y, ends, known }, kind) {
    if (!ends) {
      x.forEach((at, i) => this.dot(at, y[i], known?.[i] ? "known" : kind));
      return;
    }
    ends.forEach((end, i) => {
      const start = ends[i - 1] ?? 0;
      if (end - start === 1) this.dot(x[start], y[start], kind);
      else this.line({ x: x.slice(start, end), y: y.slice(start, end) }, kind);
    });
  }

  band(from, to, low, high) {
    const [x, width] = [this.left(from), this.left(to) - this.left(from)];
    this.add("rect", { x, width, y: this.top(high), height: this.top(low) - this.top(high), class: "band" });
  }
}

/* A plot to point at. It has the same shape on every screen. */
function canvasPlot(limits) {
  const plot = new Plot(limits, 900, 450);
  plot.node.classList.add("canvas");
  return plot;
}

function nearestIndex(values, wanted) {
  return values.reduce((best, value, i) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? i : best), 0);
}

function clamp(value, [low, high]) {
  return Math.min(Math.max(value, low), high);
}
