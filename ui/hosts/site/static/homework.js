// An assignment's form. It writes the same file as ui/homework/handin.py, and knows no right answers.
import { saveAs, setText } from "../../../board/static/dom.js";
import { keep, recall } from "./progress.js";

export class Homework {
  /** `host` has `refresh`, `refused` and `board`, which gives the settings that the board shows. */
  constructor(element, lesson, host) {
    Object.assign(this, lesson.homework, { element, lesson, host });
    element.innerHTML = lesson.form; // our own markup, made when the site was built
    const who = element.querySelector("#who");
    who.onsubmit = (event) => {
      event.preventDefault();
      this.become(who.elements.student.value.trim().toLowerCase());
    };
    element.querySelector("#leave").onclick = () => this.become("");
    element.querySelector("#save").onclick = () => this.save();
    for (const box of element.querySelectorAll("[data-kind]")) {
      const { answer: question, kind } = box.dataset;
      if (kind === "board")
        box.querySelector("button").onclick = () => this.answer(question, host.board());
      else
        box.oninput = ({ target: { value } }) =>
          this.answer(question, value === "" ? null : kind === "text" ? value : Number(value));
    }
  }

  get student() {
    return recall("student") ?? "";
  }

  /** As `Assignment.seed` in Python. */
  get seed() {
    const sum = new TextEncoder().encode(this.student).reduce((a, b) => a + b, 0);
    return this.seeds[sum % this.seeds.length];
  }

  get answers() {
    const all = this.questions.map((id) => [id, JSON.parse(recall(this.key(id)))]);
    return Object.fromEntries(all.filter(([, answer]) => answer !== null));
  }

  key(question) {
    return `homework/${this.head.assignment}/${this.student}/${question}`;
  }

  become(student) {
    keep("student", student);
    this.host.refresh();
  }

  answer(question, answer) {
    if (!keep(this.key(question), JSON.stringify(answer))) this.host.refused();
    this.compareBoard();
  }

  /** Shows the question that `query` asks for, and returns its start, if it is a question. */
  show(query) {
    const { element, student, answers, questions } = this;
    const places = [...element.querySelectorAll("[data-question]")].map((a) => a.dataset.question);
    this.question = places.includes(query.question) ? query.question : questions[0];
    const isAsked = ({ query: { question, seed } }) =>
      question === this.question && Number(seed) === this.seed;
    const start = student ? this.lesson.starts.find(isAsked) : undefined;
    element.querySelector("#who").hidden = Boolean(student);
    element.querySelector("#work").hidden = !student;
    element.querySelector("#ask").innerHTML = start?.ask ?? "";
    setText(element.querySelector("#student"), student);
    for (const link of element.querySelectorAll("[data-question]"))
      link.ariaCurrent = link.dataset.question === this.question;
    for (const box of element.querySelectorAll("[data-answer]")) {
      box.hidden = box.dataset.answer !== this.question;
      const given = String(answers[box.dataset.answer] ?? "");
      for (const input of box.querySelectorAll("input, textarea")) {
        if (input.type === "radio") input.checked = input.value === given;
        else input.value = given;
      }
    }
    const missing = questions.flatMap((id, i) => (id in answers ? [] : [i + 1])).join(", ");
    const status = element.querySelector("#missing");
    setText(status, missing ? `${status.dataset.some} ${missing}.` : status.dataset.none);
    return start;
  }

  compareBoard() {
    const status = this.element.querySelector("[data-kind=board]:not([hidden]) [role=status]");
    if (!status) return;
    const kept = this.answers[this.question];
    const isSame = JSON.stringify(kept) === JSON.stringify(this.host.board());
    const said = isSame ? status.dataset.same : status.dataset.other;
    setText(status, kept ? said : "");
  }

  save() {
    const { head, student, seed, answers } = this;
    const saved = `${new Date().toISOString().slice(0, 19)}+00:00`;
    const content = JSON.stringify(
      { ...head, student, source: "site", seed, saved, answers },
      null,
      1,
    );
    saveAs(new Blob([content], { type: "application/json" }), `${head.assignment}-${student}.json`);
  }
}
