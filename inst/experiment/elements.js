/* Elements. Text only ever becomes a text node, so it cannot act as markup. */
"use strict";

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

function button(label, action, kind = "primary") {
  const node = element("button", { type: "button", class: `action ${kind}` }, label);
  node.addEventListener("click", action);
  return node;
}

function actions(...buttons) {
  return element("div", { class: "actions" }, ...buttons);
}

function message(heading, ...content) {
  const blocks = content.map((each) => (each && typeof each === "string" ? element("p", {}, each) : each));
  return element("div", { class: "text" }, heading && element("h1", {}, heading), ...blocks);
}

function showMessage(heading, text, ...controls) {
  document.body.replaceChildren(element("main", {}, message(heading, text), actions(...controls)));
}

/* R parses the Markdown. Only the kinds of node named here become elements, and so HTML stays text. */
function markdown(xml) {
  const TAGS = { paragraph: "p", emph: "em", strong: "strong", item: "li", block_quote: "blockquote", code: "code" };
  Object.assign(TAGS, { code_block: "pre", html_block: "p", linebreak: "br", thematic_break: "hr" });
  Object.assign(TAGS, { table: "table", table_header: "tr", table_row: "tr", table_cell: "td" });
  const build = (node) => {
    const children = node.children.length > 0 ? [...node.children].map(build) : [node.textContent];
    const address = node.getAttribute("destination");
    const isSafe = /^(https?:\/\/|mailto:|media\/)/i.test(address);
    const kind = node.localName;
    if (kind === "softbreak") return " ";
    if (kind === "heading") return element(`h${node.getAttribute("level")}`, {}, ...children);
    if (kind === "list") return element(node.hasAttribute("start") ? "ol" : "ul", { start: node.getAttribute("start") }, ...children);
    if (kind === "link" && isSafe) return element("a", { href: address, target: "_blank", rel: "noopener" }, ...children);
    if (kind === "image" && isSafe) return element("img", { src: address, alt: node.textContent.trim() });
    return element(TAGS[kind] ?? "span", {}, ...children);
  };
  const parsed = xml && new DOMParser().parseFromString(xml, "application/xml").documentElement;
  return parsed && element("div", {}, ...[...parsed.children].map(build));
}
