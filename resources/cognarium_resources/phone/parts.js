// Small parts that both pages use. The files are joined into one script, so they share their names.

const GIVEN = JSON.parse(atob(document.body.dataset.given ?? ""));

/** @typedef {Node | string | null | false} Child Text is only ever added as text. */

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
function make(tag, classes = "", ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...present(children));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...present(children));
  return made;
}

/**
 * @param {string} html Made by `as_html`, which lets no markup through. Never a student's text.
 * @param {string} classes
 */
function prose(html, classes = "") {
  const made = make("div", classes);
  made.innerHTML = html;
  return made;
}

/**
 * @param {string} words
 * @param {() => void} action
 * @param {string} classes
 */
function button(words, action, classes = "") {
  const made = make("button", classes, words);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** @param {string} classes */
function announcement(classes) {
  const made = make("p", classes);
  made.setAttribute("role", "status");
  return made;
}

/**
 * A screen reader repeats words that are set again.
 * @param {Element} element
 * @param {string} words
 */
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/**
 * Whatever is being typed in is not moved, since a phone would put its keyboard away.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
function arrange(parent, wanted) {
  const now = [...parent.children];
  if (now.length === wanted.length && now.every((each, place) => each === wanted[place])) return;
  now.filter((each) => !wanted.includes(each)).forEach((each) => each.remove());
  const kept = wanted.findIndex((each) => each.contains(document.activeElement));
  if (kept < 0) return parent.append(...wanted);
  wanted[kept].before(...wanted.slice(0, kept));
  wanted[kept].after(...wanted.slice(kept + 1));
}

/**
 * A private window or a framed page may have no storage.
 * @param {string} key
 */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`cognarium:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns Whether it will be there after a reload.
 */
function remember(key, value) {
  try {
    localStorage.setItem(`cognarium:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}
