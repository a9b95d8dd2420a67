// The control of one setting: its label, its value, its unit and its reset.

import { iconButton, make } from "./dom.js";

/** @import { Field } from "./protocol.js" */

/**
 * Gives a field a value, or with `null` its default. A slider that is still held is not `isFinal`.
 * @typedef {(value: string | null, isFinal: boolean) => string | undefined} Change It returns why it failed.
 */

const WORDS = new Map([
  ["hud", "HUD"],
  ["hz", "Step rate"],
  ["spawn", "Start"],
]);

/** @param {string} name */
function labelOf(name) {
  const words = name.replace(/_degrees$/, "").replaceAll("_", " ");
  return WORDS.get(name) ?? (name.length > 2 ? words.charAt(0).toUpperCase() + words.slice(1) : name);
}

/**
 * @param {Field} first
 * @param {Change} change
 * @param {string} id
 */
export function makeField(first, change, id = `set-${first.name}`) {
  const name = labelOf(first.name);
  const input =
    first.kind === "word"
      ? make("select", { id }, ...first.words.map((word) => new Option(word, word)))
      : make("input", {
          id,
          type: first.kind === "flag" ? "checkbox" : "text",
          autocomplete: "off",
          spellcheck: false,
        });
  const slider = first.kind === "number" && make("input", { type: "range", ariaLabel: `${name} slider` });
  const unit = "unit" in first && make("span", { className: "unit", id: `${id}-unit` }, first.unit);
  const about = make("p", { className: "about", id: `${id}-about` }, first.about);
  const fault = make("p", { className: "fault", id: `${id}-fault`, role: "alert" });
  const reset = iconButton("reset", `Reset ${name.toLowerCase()}`, () => commit(null));
  const label = make("label", { htmlFor: id, title: first.name }, name);
  const row = make("div", { className: `field ${first.kind}` }, label, input, unit, reset, slider, about, fault);
  input.setAttribute("aria-describedby", [unit, about, fault].flatMap((each) => (each ? each.id : [])).join(" "));
  if (input instanceof HTMLInputElement && first.kind !== "flag")
    input.placeholder = first.kind === "point" ? "x,y" : "none";

  /** @type {(value: string | null, isFinal?: boolean) => void} */
  function commit(value, isFinal = true) {
    const refusal = change(value, isFinal);
    if (refusal === undefined) return;
    fault.textContent = refusal;
    input.ariaInvalid = "true";
  }

  input.onchange = () => {
    commit(
      input instanceof HTMLInputElement && first.kind === "flag" ? String(input.checked) : input.value.trim() || null,
    );
  };
  if (slider) {
    slider.oninput = () => commit(slider.value, false);
    slider.onchange = () => commit(slider.value);
  }

  /** @param {Field} field */
  function update(field) {
    if (input instanceof HTMLInputElement && field.kind === "flag") input.checked = field.value === "true";
    else input.value = field.value;
    if (slider && field.kind === "number") {
      const { min, max, step } = field;
      Object.assign(slider, {
        min,
        max,
        step,
        value: field.value || min,
        ariaValueText: `${field.value || "none"} ${field.unit}`,
      });
      slider.style.setProperty("--filled", `${((slider.valueAsNumber - min) / (max - min)) * 100}%`);
    }
    row.classList.toggle("changed", field.isChanged);
    // It stays in reach of the keyboard, so that using it does not lose the focus.
    reset.ariaDisabled = String(!field.isChanged);
    reset.tabIndex = field.isChanged ? 0 : -1;
    reset.title = `Reset to ${field.default || "none"}`;
    fault.textContent = "";
    input.ariaInvalid = null;
  }

  update(first);
  return { row, update };
}
