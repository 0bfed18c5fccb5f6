// The lobby's forms. The server reads and checks every field; a refusal is shown beside the form.

import { Refusal } from "./api.js";
import { byId, html } from "./dom.js";

/**
 * @param {string} id  Of a dialog that holds a form.
 * @param {() => unknown} afterwards
 * @param {(fields: Record<string, FormDataEntryValue>) => Promise<unknown>} send
 */
export function attachForm(id, afterwards, send) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const form = /** @type {HTMLFormElement} */ (dialog.querySelector("form"));
  const status = html("p", { role: "alert" });
  const cancel = html("button", { class: "key plain", type: "button" }, "Cancel");
  const submit = html("button", { class: "key amber" }, "Add");
  form.append(status, cancel, submit);

  cancel.onclick = () => dialog.close();
  document.querySelector(`[data-opens="${id}"]`)?.addEventListener("click", () => {
    status.textContent = "";
    dialog.showModal();
  });
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    status.textContent = form.dataset.wait ?? "One moment…";
    try {
      await send(Object.fromEntries(new FormData(form)));
      await afterwards();
      dialog.close();
      form.reset();
      form.querySelector("select")?.dispatchEvent(new Event("change"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status.textContent = error.message;
    } finally {
      submit.disabled = false;
    }
  };
}
