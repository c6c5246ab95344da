// Arrows from anaphors to their antecedents. They run between the lines where they can.

const REACH = 320; // pixels; a longer arrow is drawn only while its link is lit
const LANES = { bridge: 9, split: 7, deixis: 6 }; // how far from the words each kind runs

function drawArrows(links, lit) {
  const origin = $("arrows").getBoundingClientRect();
  const arrows = [];
  for (const link of links) {
    const [from, to] = [link.from, link.to].map(linesOf);
    if (!from.length || !to.length) continue;
    // Of marks that run over several lines, join the nearest two.
    const [tail, head] = to[0].top < from[0].top ? [from[0], to.at(-1)] : [from.at(-1), to[0]];
    if (Math.abs(tail.top - head.top) > REACH && !lit.has(link)) continue;
    const arrow = document.createElementNS($("arrows").namespaceURI, "g");
    arrow.setAttribute("class", `${link.kind}${lit.has(link) ? " lit" : ""}`);
    arrow.setAttribute("transform", `translate(${-origin.left} ${-origin.top})`);
    for (const outline of route(tail, head, LANES[link.kind])) {
      arrow.appendChild(document.createElementNS(arrow.namespaceURI, "path")).setAttribute("d", outline);
    }
    arrows.push(arrow);
  }
  setChildren($("arrows"), arrows);
}

const linesOf = (mark) => mark.nodes.flatMap((node) => [...node.getClientRects()]);

// The outlines of an arrow's shaft and tip. It leaves the anaphor, runs along the gap beside the
// antecedent's line, and turns into the antecedent.
function route(tail, head, lane) {
  const x1 = (tail.left + tail.right) / 2;
  const inset = Math.min(head.width / 2, 10);
  const x2 = Math.min(Math.max(x1, head.left + inset), head.right - inset);
  const y1 = head.top >= tail.bottom ? tail.bottom : tail.top;
  const fromBelow = head.bottom <= tail.top;
  const y2 = fromBelow ? head.bottom + 1 : head.top - 1;
  const outward = fromBelow ? 1 : -1;
  const y = y2 + outward * lane;
  const radius = Math.min(5, Math.abs(x2 - x1) / 2);
  const across = Math.sign(x2 - x1) * radius;
  const along = Math.sign(y - y1) * Math.min(radius, Math.abs(y - y1));
  return [
    `M${x1} ${y1}V${y - along}Q${x1} ${y} ${x1 + across} ${y}H${x2 - across}` +
      `Q${x2} ${y} ${x2} ${y - outward * radius}V${y2 + outward * 3}`,
    `M${x2} ${y2}l-3.2 ${outward * 5}h6.4z`,
  ];
}
