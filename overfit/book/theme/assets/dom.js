// Build an element. Children that are strings become text, never HTML.

export function element(tag, attributes = {}, ...children) {
  const language = ["svg", "path"].includes(tag) ? "2000/svg" : "1999/xhtml";
  const node = document.createElementNS(`http://www.w3.org/${language}`, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
