"use strict";
document.documentElement.classList.add("scripted");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function drawn(tag, attributes) {
  const element = document.createElementNS(document.querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// The pieces after some plies, by square. A ply lists each square that it changes.
function piecesAfter(clip, plies) {
  const changes = [clip.board.pieces, ...clip.plies.slice(0, plies).map((ply) => ply[3])].flat();
  return new Map(changes.map(([square, glyph]) => [String(square), { square, glyph }]));
}

const piece = ({ square: [x, y], glyph }) => drawn("use", { href: `#${glyph}`, x, y });
const middle = ([x, y]) => `${x + 0.5} ${y + 0.5}`;

// The pieces, over the last move: its squares, its trail, and its victims, faded and marked with a cross.
function scene(clip, plies, glides) {
  const [, path = [], victims = []] = clip.plies[plies - 1] ?? [];
  const [before, now] = [piecesAfter(clip, Math.max(plies - 1, 0)), piecesAfter(clip, plies)];
  const parts = path.map(([x, y]) => drawn("rect", { class: "visited", x, y, width: 1, height: 1 }));
  const line = path.length === 1 ? [...path, ...victims] : path;
  if (line.length > 1) parts.push(drawn("path", { class: "trail", d: `M${line.map(middle).join("L")}` }));
  for (const [x, y] of victims) {
    parts.push(drawn("rect", { class: "struck", x, y, width: 1, height: 1 }));
    if (!now.get(String([x, y])).glyph) {
      const ghost = piece(before.get(String([x, y])));
      ghost.classList.add("ghost");
      parts.push(ghost);
    }
  }
  for (const standing of now.values()) {
    if (!standing.glyph) continue;
    const [element, [x, y]] = [piece(standing), standing.square];
    if (glides && path.length > 1 && String(path.at(-1)) === String([x, y])) {
      const frames = path.map(([fromX, fromY]) => ({ transform: `translate(${fromX - x}px, ${fromY - y}px)` }));
      element.animate(frames, { duration: 160 * (path.length - 1), easing: "ease-out" });
    }
    parts.push(element);
  }
  return [...parts, ...victims.map(([x, y]) => drawn("use", { href: "#taken", x, y }))];
}

function startViewer(viewer) {
  const clips = JSON.parse(document.getElementById("clips").textContent);
  const part = (selector) => viewer.querySelector(selector);
  const [home, dialog] = [viewer.parentElement, document.querySelector("dialog")];
  const [menu, slider] = [part("select"), part("input")];
  const likesMotion = matchMedia("(prefers-reduced-motion: no-preference)").matches;
  let ply = 0;

  function show(wanted) {
    const clip = clips[menu.selectedIndex];
    const [last, previous] = [clip.plies.length, ply];
    ply = Math.min(Math.max(wanted, 0), last);
    part(".scene").replaceChildren(...scene(clip, ply, likesMotion && ply === previous + 1));
    const move = ply ? `Ply ${ply} of ${last}: ${clip.plies[ply - 1][0]}` : `The start, with ${last} plies to come`;
    part(".move").textContent = ply === last ? `${move}. The end, ${clip.outcome}.` : move;
    Object.assign(slider, { max: last, value: ply });
    for (const button of all("[data-step]", viewer)) {
      button.setAttribute("aria-disabled", ply === (["first", "back"].includes(button.dataset.step) ? 0 : last));
    }
  }

  function open(number) {
    const { board, opensAt } = clips[number];
    menu.selectedIndex = number;
    part(".walls").setAttribute("d", board.walls);
    part(".goal").setAttribute("d", board.goal);
    all(".caption", viewer).forEach((caption, index) => (caption.hidden = index !== number));
    ply = opensAt;
    show(opensAt);
  }

  function isInView() {
    const { top, bottom } = part(".board").getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  }

  const steps = { first: () => show(0), back: () => show(ply - 1), next: () => show(ply + 1), last: () => show(Infinity) };
  menu.addEventListener("change", () => open(menu.selectedIndex));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  dialog.addEventListener("close", () => {
    home.append(viewer);
    home.style.minHeight = "";
  });
  document.addEventListener("click", ({ target }) => {
    const { step, clip } = target.closest("button")?.dataset ?? {};
    if (target === dialog) dialog.close();
    if (step) steps[step]();
    if (!clip) return;
    // The reader keeps their place: a viewer that is out of sight comes to them.
    if (!isInView()) {
      home.style.minHeight = `${home.offsetHeight}px`;
      dialog.append(viewer);
      dialog.showModal();
    }
    open(Number(clip));
    part("[data-step=next]").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    const ends = viewer.contains(event.target) ? { Home: "first", End: "last" } : {};
    const step = { ArrowLeft: "back", ArrowRight: "next", ...ends }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[type=search], .sheet")) return;
    event.preventDefault();
    steps[step]();
  });
  open(0);
}

function startSearch(field) {
  const cards = all(".mission").map((card) => [card, card.querySelector("summary").textContent.toLowerCase()]);
  field.addEventListener("input", () => {
    const wanted = field.value.trim().toLowerCase();
    for (const [card, text] of cards) card.hidden = !text.includes(wanted);
    field.nextElementSibling.value = `${cards.filter(([card]) => !card.hidden).length} of ${cards.length}`;
  });
}

function unfold({ target }) {
  for (const folded of all("noscript", target)) folded.outerHTML = folded.textContent;
}

document.addEventListener("toggle", unfold, true);
all("#viewer").forEach(startViewer);
all("[type=search]").forEach(startSearch);
