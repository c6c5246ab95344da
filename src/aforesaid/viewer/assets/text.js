// The text. All of it is in the page, so the browser can search it, but a passage gets its marks only
// when it nears the screen. That is what keeps a novel quick.

const SECTION_LENGTH = 4000;

class TextView {
  marks = new WeakMap(); // of each element
  near = new Set(); // the sections on or near the screen

  constructor(model, onChange) {
    this.model = model;
    this.speakers = new Map(model.entities.filter((one) => one.speaker).map((one) => [one.speaker, one]));
    this.sections = new Map(sectionsOf(passagesOf(model)).map((section) => [this.draw(section), section]));
    this.observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const section = this.sections.get(target);
          this.near[isIntersecting ? "add" : "delete"](section);
          if (isIntersecting) section.forEach((passage) => this.mark(passage));
        }
        onChange();
      },
      { root: document, rootMargin: "600px" },
    );
    $("text").classList.toggle("turns", model.turns.some((turn) => turn.speaker || turn.start_time !== null));
    $("text").classList.toggle("long", this.sections.size > 3);
    setChildren($("text"), this.sections.keys());
    for (const node of this.sections.keys()) this.observer.observe(node);
  }

  draw(section) {
    for (const passage of section) {
      passage.body = element("p", "", this.model.text.slice(passage.start, passage.end));
      passage.node = element("div", "passage", this.label(passage.turn), passage.body);
    }
    return element("section", "", ...section.map((passage) => passage.node));
  }

  label(turn) {
    const label = element("div", "who");
    if (turn?.speaker) label.append(element("bdi", colourClass(this.speakers.get(turn.speaker)), turn.speaker));
    if (turn && turn.start_time !== null) label.append(element("time", "", clock(turn.start_time)));
    return label;
  }

  // Elements can only nest, so of two marks that cross, the inner one is closed and opened again.
  mark(passage) {
    if (passage.marked) return;
    passage.marked = true;
    const waiting = passage.pieces.toSorted((a, b) => b.start - a.start || a.end - b.end || rank(b) - rank(a));
    const open = [{ node: passage.body, end: passage.end }];
    passage.body.replaceChildren();
    for (let at = passage.start; at < passage.end; ) {
      while (waiting.at(-1)?.start === at) this.open(open, waiting.pop());
      const next = open.reduce((least, { end }) => Math.min(least, end), waiting.at(-1)?.start ?? Infinity);
      open.at(-1).node.append(this.model.text.slice(at, next));
      at = next;
      const outermost = open.findIndex(({ end }) => end === at);
      for (const piece of outermost < 0 ? [] : open.splice(outermost)) {
        if (piece.end > at) this.open(open, piece);
        else if (piece.mark?.entity) piece.node.dataset.number = piece.mark.entity.id;
      }
    }
  }

  open(open, piece) {
    const { kind, entity, nodes } = piece.mark;
    const node = element("span", entity ? `${kind} ${colourClass(entity)}${entity.single ? " single" : ""}` : kind);
    if (entity && !entity.single) node.tabIndex = 0;
    this.marks.set(node, piece.mark);
    nodes.push(node);
    open.at(-1).node.append(node);
    open.push({ ...piece, node });
  }

  // Keeps the passages that mention one of the entities, or all if there are none.
  filter(entities) {
    for (const [node, section] of this.sections) {
      for (const passage of section) {
        passage.node.hidden = entities.size > 0 && !passage.pieces.some(({ mark }) => entities.has(mark.entity));
      }
      node.hidden = section.every((passage) => passage.node.hidden);
    }
  }

  *marksNearScreen() {
    for (const section of this.near) {
      for (const passage of section) for (const piece of passage.pieces) yield piece.mark;
    }
  }
}

// Where two marks cover the same words, the mention goes inside.
const rank = (piece) => (piece.mark.kind === "segment" ? 0 : 1);

function sectionsOf(passages) {
  const sections = [];
  for (const passage of passages) {
    const last = sections.at(-1);
    if (last && passage.start - last[0].start < SECTION_LENGTH) last.push(passage);
    else sections.push([passage]);
  }
  return sections;
}

function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}
