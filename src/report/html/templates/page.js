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
  return new Map(changes.map(([square, glyph, health]) => [String(square), { square, glyph, health }]));
}

const piece = ({ square: [x, y], glyph }) => drawn("use", { href: `#${glyph}`, x, y });
const middle = ([x, y]) => `${x + 0.5} ${y + 0.5}`;

// Shrinks a drawing on a square towards one of the square's corners.
function shrink(element, scale, [x, y]) {
  element.setAttribute("transform", `translate(${x} ${y}) scale(${scale}) translate(${-x} ${-y})`);
}

function group(name, ...children) {
  const element = drawn("g", { class: name });
  element.append(...children);
  return element;
}

// The pieces, over the last move: its squares, its trail, and its victims, faded and crossed out.
// Where a piece now stands on a victim's square, each has a corner of it, so that the cross is on the victim alone.
function scene(clip, plies, glides) {
  const [, path = [], struck = []] = clip.plies[plies - 1] ?? [];
  const [now, victims] = [piecesAfter(clip, plies), struck.filter(([, glyph]) => glyph).map(([square]) => square)];
  const parts = path.map(([x, y]) => drawn("rect", { class: "visited", x, y, width: 1, height: 1 }));
  const line = path.length === 1 ? [...path, ...struck.slice(0, 1).map(([square]) => square)] : path;
  if (line.length > 1) parts.push(drawn("path", { class: "trail", d: `M${line.map(middle).join("L")}` }));
  for (const [square, glyph] of struck) {
    const [x, y] = square;
    parts.push(drawn("rect", { class: "struck", x, y, width: 1, height: 1 }));
    if (!glyph) continue;
    const victim = group("victim", piece({ square, glyph }), drawn("use", { href: "#taken", x, y }));
    if (now.get(String(square))?.glyph) shrink(victim, 0.52, [x + 1, y]);
    parts.push(victim);
  }
  for (const standing of now.values()) {
    if (!standing.glyph) continue;
    const [element, [x, y]] = [group("standing", piece(standing)), standing.square];
    if (victims.map(String).includes(String([x, y]))) shrink(element.firstChild, 0.6, [x, y + 1]);
    if (glides && path.length > 1 && String(path.at(-1)) === String([x, y])) {
      const frames = path.map(([fromX, fromY]) => ({ transform: `translate(${fromX - x}px, ${fromY - y}px)` }));
      element.animate(frames, { duration: 160 * (path.length - 1), easing: "ease-out" });
    }
    parts.push(element);
    if (standing.health) parts.push(drawn("use", { href: `#health${standing.health}`, x, y }));
  }
  return parts;
}

// The last move, and then who is next or how the game ended.
function commentary(clip, plies) {
  const [deed, , , , next = clip.first, unseen = clip.board.unseen] = clip.plies[plies - 1] ?? [];
  const state = document.createElement("b");
  const text = plies === clip.plies.length ? clip.outcome : `${next} to move`;
  state.textContent = `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  return [plies ? `Ply ${plies} of ${clip.plies.length}: ${deed}. ` : "The start. ", state, unseen];
}

// Each entry of the browser's history holds the chosen game and the filter. The browser's own memory of
// them is switched off, since it would set the controls and leave the board and the list as they were.
const remember = (choices) => history.replaceState({ ...history.state, ...choices }, "");

function onArrival(restore) {
  addEventListener("popstate", restore);
  restore();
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
    part(".move").replaceChildren(...commentary(clip, ply));
    Object.assign(slider, { max: last, value: ply });
    for (const button of all("[data-step]", viewer)) {
      button.setAttribute("aria-disabled", ply === (["first", "back"].includes(button.dataset.step) ? 0 : last));
    }
  }

  function open(number) {
    const { board, plies, opensAt } = clips[number];
    menu.selectedIndex = number;
    part(".areas").replaceChildren(...board.areas.map(([name, d]) => drawn("path", { class: name, d })));
    for (const entry of all("[data-area]", viewer)) entry.hidden = !board.areas.some(([name]) => name === entry.dataset.area);
    const glyphs = [board.pieces, ...plies.map((ply) => ply[3])].flat().map(([, glyph]) => glyph?.slice(1));
    for (const entry of all("[data-letter]", viewer)) entry.hidden = !glyphs.includes(entry.dataset.letter);
    for (const text of all("[data-game]", viewer)) text.hidden = Number(text.dataset.game) !== number;
    ply = opensAt;
    show(opensAt);
    remember({ game: number });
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
    const ends = dialog.open || viewer.contains(event.target) ? { Home: "first", End: "last" } : {};
    const step = { ArrowLeft: "back", ArrowRight: "next", ...ends }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("[type=search], .sheet")) return;
    event.preventDefault();
    steps[step]();
  });
  onArrival(() => {
    dialog.close();
    const game = history.state?.game ?? menu.selectedIndex;
    if (game === menu.selectedIndex && part(".scene").firstChild) remember({ game });
    else open(game in clips ? game : 0);
  });
}

// What a finding says of its missions: the words between their count and their names.
function verdictOf(statement) {
  const words = document.createRange();
  words.selectNodeContents(statement);
  const name = statement.querySelector("a");
  if (name) words.setEndBefore(name);
  return String(words).replace(/^[\d,]+/, "");
}

function startMissions() {
  const field = document.querySelector("[type=search]");
  const verdicts = all(".statement").map(verdictOf);
  const cards = all(".mission").map((card) => {
    const { words = "", findings } = card.dataset;
    const said = findings?.split(" ").map((finding) => verdicts[finding]) ?? [];
    return [card, [card.querySelector("summary").textContent, words, ...said].join("\n").toLowerCase()];
  });

  function filter(words) {
    if (!field) return;
    if (field.value !== words) field.value = words;
    for (const [card, text] of cards) card.hidden = !text.includes(words.trim().toLowerCase());
    field.nextElementSibling.value = `${cards.filter(([card]) => !card.hidden).length} of ${cards.length}`;
  }

  function reveal(hash) {
    const [card] = cards.find(([card]) => `#${card.id}` === hash) ?? [];
    if (!card) return null;
    if (card.hidden) filter("");
    card.open = true;
    unfold({ target: card });
    return card;
  }

  field?.addEventListener("input", () => {
    filter(field.value);
    remember({ filter: field.value });
  });
  document.addEventListener("click", ({ target }) => {
    const hash = target.closest("a")?.hash;
    // A link to the address that is already shown stays on the same entry of the history.
    if (reveal(hash) && hash === location.hash) remember({ filter: field?.value ?? "" });
  });
  onArrival(() => {
    const remembered = history.state?.filter;
    const card = reveal(location.hash);
    filter(remembered ?? field?.value ?? "");
    if (remembered === undefined) card?.scrollIntoView();
    remember({ filter: field?.value ?? "" });
  });
}

function unfold({ target }) {
  for (const folded of all("noscript", target)) folded.outerHTML = folded.textContent;
}

const overflows = new ResizeObserver((sheets) => {
  for (const { target } of sheets) target.previousElementSibling.hidden = target.scrollWidth <= target.clientWidth;
});

document.addEventListener("toggle", unfold, true);
all("#viewer").forEach(startViewer);
startMissions();
all(".sheet").forEach((sheet) => overflows.observe(sheet));
