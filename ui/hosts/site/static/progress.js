// The student's answers, kept in this browser. Each site has its own, even under a shared host name.
import { setText } from "../../../board/static/dom.js";

const PREFIX = `learnlab-site/1/${new URL(".", location.href).pathname}`;
const unsaved = new Map(); // if the browser refuses storage, answers last as long as the tab

export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`${PREFIX}?${name}`);
  } catch {
    return null;
  }
}

/** Whether the browser has kept it. */
export function keep(name, value) {
  try {
    localStorage.setItem(`${PREFIX}?${name}`, value);
    return true;
  } catch {
    unsaved.set(name, value);
    return false;
  }
}

export function forget() {
  unsaved.clear();
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}?`));
    for (const key of ours) localStorage.removeItem(key);
  } catch {
    // Then nothing was kept.
  }
}

/** Gives the questions within `element` their answers and feedback. */
export function attend(element, onRefusal) {
  for (const question of element.querySelectorAll("[data-item]")) {
    const { item, right } = question.dataset;
    const show = (given) => {
      for (const input of question.querySelectorAll("input")) input.checked = input.value === given;
      for (const p of question.querySelectorAll("[data-option]"))
        p.hidden = p.dataset.option !== given;
    };
    question.onchange = ({ target: { value } }) => {
      if (value === right) keep(`done/${item}`, "1");
      if (!keep(`answer/${item}`, value)) onRefusal();
      show(value);
    };
    show(recall(`answer/${item}`));
  }
}

export function showProgress(map) {
  let [done, all] = [0, 0];
  for (const count of map.querySelectorAll("[data-questions]")) {
    const ids = JSON.parse(count.dataset.questions);
    const right = ids.filter((id) => recall(`done/${count.dataset.lesson}/${id}`)).length;
    setText(count, `${right}/${ids.length}`);
    [done, all] = [done + right, all + ids.length];
  }
  setText(map.querySelector("#progress"), `Your progress: ${done} of ${all} questions.`);
}
