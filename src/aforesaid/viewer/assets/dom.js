// Making elements. A user's text only ever becomes a text node, so it is never read as markup.

const $ = (id) => document.getElementById(id);

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Unlike spreading into `replaceChildren`, this takes a list of any length.
function setChildren(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function brief(text, limit = 60) {
  const letters = [...text.slice(0, 4 * limit).replace(/\s+/g, " ")];
  return letters.length > limit ? `${letters.slice(0, limit - 1).join("")}…` : letters.join("");
}
