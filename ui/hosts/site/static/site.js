// Shows what the address asks for: the course map, or one variant of a lesson.
import { Board } from "../../../board/static/board.js";
import { setText } from "../../../board/static/dom.js";
import { isPlainKey, listenForKeys } from "../../../board/static/keys.js";
import { lookUp } from "../../../board/static/unpack.js";
import { loadPlotly } from "../../../board/static/late-plotly.js";
import { addressOf, change, go, modes, note, readAddress } from "./address.js";
import { chosenIn, Controls } from "./controls.js";
import { load } from "./data.js";
import { Homework } from "./homework.js";
import { attend, forget, showProgress } from "./progress.js";

const REFUSED = "This browser refuses to store your answers, so they end with this tab.";
const NO_VARIANT = "There is no picture for this combination of settings. Choose another.";

const $ = (id) => document.getElementById(id);
const contents = JSON.parse($("contents").textContent);
const isPresenting = () => modes().present === "1";
const controls = new Controls($("controls"), change);
const board = new Board($("board"), {
  onValue(key, value) {
    note({ [key]: value });
    fillBlanks(stepsIn(readAddress().query));
    homework?.compareBoard();
  },
  onStage,
  room: () => Math.floor(innerHeight - $("board").offsetTop - $("onwards").offsetHeight) - 6,
});
let shown = {}; // the lesson, its start, its variant and that variant's sheet
let homework = null;
let latest = 0;

function say(fault) {
  setText($("fault"), fault);
  $("fault").hidden = !fault;
}

/** The scene before or after this one. From outside the lecture, the way on is its next lesson. */
function neighbour(by) {
  const { lesson, query } = readAddress();
  const stops = contents.lectures[query.lecture] ?? contents.lectures[""];
  const place = stops.findIndex(([page, id]) => page === lesson && id === query.scene);
  if (place >= 0) return stops[place + by];
  const order = Object.keys(contents.lessons);
  return by > 0 ? stops.find(([page]) => order.indexOf(page) >= order.indexOf(lesson)) : undefined;
}

function walk(by) {
  const [lesson, scene, last] = neighbour(by) ?? [];
  if (lesson) go(lesson, { scene, stage: (by < 0 && last) || null });
}

function onStage(id, number) {
  if (id !== board.scene.scene.id || shown.turn !== latest) return; // the next one is on its way
  if (!(number in shown.variant.scene.stages)) return walk(Math.sign(number));
  const sliders = Object.keys(shown.variant.steps).map((key) => [key, null]);
  note({ ...Object.fromEntries(sliders), stage: number || null });
  fillBlanks(stepsIn(readAddress().query));
}

const stageIn = (query) => (shown.variant.scene?.stages[query.stage] ? Number(query.stage) : 0);

/** Of every slider: the address's own value, or else the stage's. */
function stepsIn(query) {
  const { variant, content } = shown;
  const steps = { ...(variant.scene?.stages[stageIn(query)] ?? variant).steps };
  for (const slider of [content.sheet.slider, ...Object.values(content.sheet.sliders)]) {
    const step = slider?.values.indexOf(Number(query[slider.key] ?? NaN)) ?? -1;
    if (step >= 0) steps[slider.key] = step;
  }
  return steps;
}

function fillBlanks(steps) {
  for (const blank of $("explanation").querySelectorAll("[data-blank]"))
    setText(blank, lookUp(shown.variant.blanks[blank.dataset.blank], steps));
}

/** What a board question hands in. */
function boardAnswer() {
  const places = board.sliders.map(({ slider, step }) => [slider.key, `${slider.values[step]}`]);
  return { ...shown.variant?.answer, ...Object.fromEntries(places) };
}

/** Lays out the page for a lesson or an assignment, and returns the start that `query` asks for. */
function enter(lesson, query) {
  [$("map").hidden, $("lesson").hidden] = [true, false];
  document.title = `${lesson.title} · LearnLab`;
  if (lesson !== shown.lesson) {
    shown = { lesson };
    // The markup is our own, made when the site was built.
    [$("scenes").innerHTML, $("questions").innerHTML] = [
      lesson.scenes ?? "",
      lesson.questions ?? "",
    ];
    for (const id of ["explanation", "homework"]) $(id).replaceChildren();
    attend($("questions"), () => say(REFUSED));
    const host = { refresh: show, refused: () => say(REFUSED), board: boardAnswer };
    homework = lesson.homework && new Homework($("homework"), lesson, host);
    $("onwards").hidden = Boolean(homework);
    setText($("heading"), lesson.title);
  }
  const isAsked = (start) => Object.entries(start.query).every(([key, v]) => query[key] === v);
  return homework ? homework.show(query) : (lesson.starts.find(isAsked) ?? lesson.starts[0]);
}

async function showLesson(name, query, turn) {
  const lesson = await load(contents.lessons[name]);
  if (turn !== latest) return;
  const start = enter(lesson, query) ?? { offers: [], variants: [] };
  const chosen = chosenIn(start.offers, query);
  const variant = start.variants.find((each) => String(each.chosen) === String(chosen));
  const content = variant && (await load(variant.sheet));
  if (turn !== latest) return;
  controls.show(start.offers, chosen);
  $("board").hidden = !variant;
  setText($("notes"), variant?.notes ?? "");
  setText($("credit"), variant?.credit ?? "");
  if (!variant) return say(start.variants.length ? NO_VARIANT : "");
  const before = shown;
  shown = { lesson, start, variant, content, turn };
  if (!homework) showWords(before);
  const scene = variant.scene && {
    ...variant.scene,
    id: `${name}/${variant.scene.id}`,
    stage: stageIn(query),
    has_previous: Boolean(neighbour(-1)),
    has_next: Boolean(neighbour(1)),
  };
  const steps = stepsIn(query);
  fillBlanks(steps);
  if (start !== before.start) scrollTo(0, 0);
  board.show(content, { sheet: variant.sheet, steps, scene });
  requestAnimationFrame(() => homework?.compareBoard()); // once the board has taken its steps
}

function showWords(before) {
  const { lesson, start, variant } = shown;
  if (variant.explanation !== before.variant?.explanation)
    $("explanation").innerHTML = lesson.explanations[variant.explanation];
  $("scenes").querySelector("select").value = start.query.question
    ? ""
    : new URLSearchParams(start.query);
  setText($("heading"), variant.heading);
}

function showMap() {
  shown = {};
  [$("map").hidden, $("lesson").hidden] = [false, true];
  document.title = "LearnLab";
  setText($("heading"), $("map").dataset.heading);
  setText($("credit"), "");
  $("scenes").replaceChildren();
  controls.show([], []);
  showProgress($("map"));
}

async function show() {
  const [{ lesson, query }, turn] = [readAddress(), ++latest];
  const isKnown = Object.hasOwn(contents.lessons, lesson);
  document.documentElement.classList.toggle("presenting", isPresenting());
  setText($("present"), isPresenting() ? "Exit" : "Present");
  say(lesson && !isKnown ? `This site has no lesson “${lesson}”.` : "");
  if (!isKnown) return showMap();
  await showLesson(lesson, query, turn).catch((error) =>
    say(
      `A file of this site could not be read (${error.message}). If it came as a zip, unpack all of it.`,
    ),
  );
}

$("scenes").onchange = ({ target }) =>
  go(readAddress().lesson, Object.fromEntries(new URLSearchParams(target.value)));
$("present").onclick = () => change({ present: isPresenting() ? null : "1" });
$("onwards").onclick = () => $("study").scrollIntoView({ behavior: "smooth" });
$("questions").onclick = ({ target }) => target.closest("a") && scrollTo(0, 0);
$("forget").onclick = () => {
  if (confirm("Remove all your answers from this browser?")) forget();
  showProgress($("map"));
};
$("overview").onbeforetoggle = () => {
  for (const plan of $("overview").querySelectorAll("details")) {
    const { lecture } = plan.dataset;
    plan.open = lecture === (modes().lecture ?? "");
    for (const link of plan.querySelectorAll("a")) {
      const [{ lesson, query }, here] = [readAddress(link.hash), readAddress()];
      link.hash = addressOf(lesson, { ...modes(), lecture, scene: query.scene });
      link.ariaCurrent = lesson === here.lesson && query.scene === here.query.scene;
    }
  }
};
$("overview").onclick = ({ target }) => target.closest("a") && $("overview").hidePopover();
addEventListener("keydown", (event) => {
  if (!isPlainKey(event) || event.defaultPrevented) return;
  if (event.key === "o") $("overview").togglePopover();
  else if (event.key === "PageDown" && isPresenting()) walk(1);
});
listenForKeys(board, isPresenting);
addEventListener("resize", board.refit);
addEventListener("hashchange", show);

await show();
loadPlotly(contents.plotly, () => board.charts);
