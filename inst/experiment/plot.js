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

  add(tag, attributes) {
    return this.node.appendChild(svgElement(tag, attributes));
  }

  line({ x, y }, kind) {
    const points = x.map((value, i) => `${this.left(value)},${this.top(y[i])}`).join(" ");
    return this.add("polyline", { points, class: kind });
  }

  dot(x, y, kind, radius = 5) {
    return this.add("circle", { cx: this.left(x), cy: this.top(y), r: radius, class: kind });
  }

  /* A curve is a line or separate dots, as the design says. */
  curve(curve, kind) {
    if (curve.line) this.line(curve, kind);
    else curve.x.forEach((x, i) => this.dot(x, curve.y[i], kind));
  }

  band(from, to, low, high) {
    const [x, width] = [this.left(from), this.left(to) - this.left(from)];
    this.add("rect", { x, width, y: this.top(high), height: this.top(low) - this.top(high), class: "band" });
  }
}
