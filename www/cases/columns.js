// Shows what each column of the chosen sheet is taken to hold, and lets the user say otherwise.

/** @import { Words } from "../common/words.js" */
/** @import { TextKey } from "../common/text.js" */
/** @import { RoleView, SheetPreview } from "../worker/bindings.js" */
import { element, make } from "../common/dom.js";
import { phrase } from "../common/text.js";
import { say } from "../common/words.js";

const MOST_SHOWN = 200;
const UNREAD = ["keep", "ignore"];

const box = element("columns", HTMLDetailsElement);
const list = element("column-roles", HTMLElement);

/** @type {Map<string, string>} What the user has said, by heading. */
const said = new Map();

/** @returns {string[]} each as `Heading=field` */
export function mappedColumns() {
  return [...said].map(([heading, role]) => `${heading}=${role}`);
}

export function forgetColumns() {
  said.clear();
  list.replaceChildren();
  box.hidden = true;
}

/**
 * @param {SheetPreview} preview
 * @param {() => void} onChange
 */
export function showColumns({ columns, roles, problem }, onChange) {
  const focused = [...list.querySelectorAll("select")].findIndex((select) => select === document.activeElement);
  const choice = (/** @type {SheetPreview["columns"][number]} */ { heading, role }) => {
    const select = make("select", {}, ...roles.map((other) => make("option", { value: other.role }, roleName(other))));
    select.value = role;
    select.onchange = () => {
      assign(heading, select.value);
      onChange();
    };
    return make(
      "label",
      { className: UNREAD.includes(role) ? "unread" : "" },
      make("span", {}, make("bdi", {}, heading)),
      select,
    );
  };
  list.replaceChildren(...columns.slice(0, MOST_SHOWN).map(choice));
  list.querySelectorAll("select")[focused]?.focus();
  const understood = columns.filter(({ role }) => !UNREAD.includes(role)).length;
  say(element("columns-summary", HTMLElement), phrase("columns-summary", { understood, all: columns.length }));
  if (box.hidden) box.open = !!problem || understood < columns.length;
  box.hidden = false;
}

/**
 * @param {string} heading
 * @param {string} role is taken from any other column that was given it
 */
function assign(heading, role) {
  for (const [other, its] of said) if (its === role && !UNREAD.includes(role)) said.delete(other);
  said.set(heading, role);
}

/**
 * @param {RoleView} role
 * @returns {Words}
 */
function roleName({ field, photo }) {
  const name = phrase(/** @type {TextKey} */ (`field-${field.replace(" ", "-")}`));
  return photo > 1 ? phrase("columns-further", { field: name, photo }) : name;
}
