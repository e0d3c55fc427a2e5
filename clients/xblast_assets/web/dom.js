// Whatever people typed reaches the page as text nodes, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} text @param {string} label @param {() => void} action */
export function button(text, label, action) {
  const element = make("button", "", text);
  element.setAttribute("aria-label", label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {HTMLSelectElement} select @param {[unknown, string][]} options @param {unknown} value */
export function setOptions(select, options, value) {
  // Replacing them closes the list, which someone may be reading.
  if (select.dataset.options !== JSON.stringify(options)) {
    select.dataset.options = JSON.stringify(options);
    select.replaceChildren(
      ...options.map(([each, text]) => new Option(text, JSON.stringify(each))),
    );
  }
  select.value = JSON.stringify(value);
}

let toastTimer = 0;

/** @param {string} message */
export function tell(message, seconds = 5) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), seconds * 1000);
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
